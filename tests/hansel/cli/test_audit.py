import json
import subprocess
import sys

import pytest

from tests.fixtures.services import sample_run


@pytest.fixture
def logs(tmp_path):
    (tmp_path / "right.json").write_text(json.dumps(sample_run("right")))
    (tmp_path / "wrong.json").write_text(json.dumps(sample_run("wrong", answer="A day ticket costs $23.")))
    return tmp_path


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_json_is_one_report_a_line(hansel_command, logs):
    done = hansel_command("audit", logs, "--json")

    assert (done.returncode, done.stderr) == (0, "")
    assert [(each["external_id"], each["verdict"]) for each in lines(done)] == [
        ("right", "supported"),
        ("wrong", "unsupported"),
    ]


def test_the_summary_puts_doubts_before_evidence(hansel_command, logs):
    done = hansel_command("audit", logs)

    wrong = done.stdout[done.stdout.index("UNSUPPORTED") :]
    assert wrong.index("Doubts") < wrong.index("Evidence") < wrong.index("https://museum.example/prices")
    assert "2 runs: 1 supported, 1 unsupported" in wrong


def test_text_from_a_log_cannot_steer_the_terminal(hansel_command):
    run = sample_run(task="\x1b]0;title\x07 [bold red]plain[/] \x9b2J :smile:")

    shown = hansel_command("audit", "-", stdin=json.dumps(run)).stdout

    assert "[bold red]plain[/]" in shown
    assert ":smile:" in shown
    assert not {"\x1b", "\x07", "\x9b"} & set(shown)


def test_fail_on_sets_the_exit_code(hansel_command, logs):
    assert hansel_command("audit", logs, "--fail-on", "unsupported").returncode == 1
    assert hansel_command("audit", logs / "right.json", "--fail-on", "unsupported").returncode == 0


def test_bad_files_are_named_and_the_others_go_on(hansel_command, logs):
    bad = {"empty.json": b"", "cut.json": json.dumps(sample_run()).encode()[:90], "binary.json": bytes(range(256))}
    for name, content in {**bad, "other.json": b'{"colour": "blue"}'}.items():
        (logs / name).write_bytes(content)
    (logs / "hollow").mkdir()

    done = hansel_command("audit", logs, logs / "absent.json", logs / "hollow", "--json", "--fail-on", "unsupported")

    assert done.returncode == 2
    assert [each["external_id"] for each in lines(done)] == ["right", "wrong"]
    assert all(name in done.stderr for name in [*bad, "other.json", "absent.json", "hollow"])


def test_a_bad_setting_is_named(hansel_command, logs):
    done = hansel_command("audit", logs, HANSEL_ENGINE="psychic")

    assert (done.returncode, done.stdout) == (2, "")
    assert "HANSEL_ENGINE" in done.stderr


def test_normalize_gives_lines_that_normalize_to_themselves(hansel_command):
    run = sample_run(task=None, answer="Eighteen\u2028dollars, für alle")

    once = hansel_command(
        "normalize", "-", "--task", "The price?", "--label", "team=a", stdin=json.dumps(run), LC_ALL="C"
    )

    [trajectory] = lines(once)
    assert (trajectory["task"], trajectory["labels"]) == ("The price?", {"team": "a"})
    assert hansel_command("normalize", "-", stdin=once.stdout).stdout == once.stdout


def test_html_holds_every_run(hansel_command, logs, tmp_path_factory):
    page = tmp_path_factory.mktemp("out") / "report.html"

    assert hansel_command("audit", logs, "--html", page).returncode == 0
    assert all(price in page.read_text() for price in ("$18", "$23"))


@pytest.mark.parametrize("arguments", [["--help"], ["audit", "right.json"]])
def test_no_broker_database_or_browser_code_is_imported(logs, arguments):
    command = [sys.executable, "-X", "importtime", "-m", "hansel", *arguments]
    imports = subprocess.run(command, cwd=logs, capture_output=True, text=True, check=True).stderr

    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in imports.splitlines()}
    assert "typer" in imported
    assert not imported & {"faststream", "nats", "sqlalchemy", "asyncpg", "alembic", "playwright", "fastapi", "openai"}


def test_a_closed_pipe_is_not_taken_for_a_match_and_an_impossible_path_costs_only_itself(logs):
    command = [sys.executable, "-m", "hansel", "audit", "--json", "x" * 300, logs]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        process.stdout.close()
        [complaint] = process.stderr.read().splitlines()

    assert (process.returncode, "cannot be read" in complaint) == (141, True)
