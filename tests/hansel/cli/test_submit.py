"""`hansel submit` against a real `hansel up`."""

import json

from tests.fixtures.services import sample_run


def signed_in(stack):
    return {"HANSEL_URL": stack.url, "HANSEL_API_KEY": stack.key}


def test_wait_prints_verdicts_and_names_bad_files(hansel_command, stack, tmp_path):
    (tmp_path / "good.json").write_text(json.dumps(sample_run("submitted")))
    (tmp_path / "empty.json").touch()
    (tmp_path / "notes.txt").write_text("a shopping list")

    done = hansel_command("submit", tmp_path, "--wait", **signed_in(stack))

    assert done.returncode == 2
    assert done.stdout.startswith("supported")
    assert f"{stack.url}/runs/" in done.stdout
    assert "empty.json" in done.stderr
    assert "notes.txt" in done.stderr


def test_standard_input_is_sent_with_its_labels(hansel_command, stack):
    log = json.dumps(sample_run("piped"))

    done = hansel_command("submit", "-", "--wait", "--json", "--label", "team=a", stdin=log, **signed_in(stack))

    assert (done.returncode, json.loads(done.stdout)["labels"]) == (0, {"team": "a"})


def test_a_named_pipe_is_sent_with_a_task_that_is_not_utf8(hansel_command, stack):
    log = json.dumps(sample_run("named pipe"))

    done = hansel_command("submit", "/dev/stdin", "--task", "caf\udce9", stdin=log, **signed_in(stack))

    assert (done.returncode, done.stderr) == (0, "")


def test_a_wrong_key_is_said_once(hansel_command, stack, tmp_path):
    for name in "abc":
        (tmp_path / name).write_text(json.dumps(sample_run(name)))

    done = hansel_command("submit", tmp_path, HANSEL_URL=stack.url, HANSEL_API_KEY="wrong")

    assert (done.returncode, done.stderr.count("unknown or revoked")) == (2, 1)


def test_real_runs_get_the_same_reports_here_and_on_the_server(hansel_command, stack, shared):
    folders = shared / "evidence-bench" / "runs", shared / "logs" / "browser-use-history"

    alone = hansel_command("audit", *folders, "--json")
    served = hansel_command("submit", *folders, "--wait", "--json", **signed_in(stack))

    assert (alone.returncode, served.returncode) == (0, 0)
    run_ids = [json.loads(line)["id"] for line in served.stdout.splitlines()]
    stored = [stack.http.get(f"/v1/runs/{run_id}/report").json() for run_id in run_ids]
    assert len(stored) == sum(len(list(folder.iterdir())) for folder in folders)
    assert stored == [json.loads(line) for line in alone.stdout.splitlines()]
