import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from hansel.cli.commands.eval import app
from hansel.errors import BadInputError
from tests.extractor.llm.sample import flat_run
from tests.fixtures.model_server import in_turn, quote_the_last_page, replying

FALSE = "12 Mill Lane costs $499 a month."


def run(run_id=None, **fields):
    return {**flat_run(**fields).model_dump(mode="json"), "id": run_id}


def write(path, *lines):
    path.write_text("".join(f"{line if isinstance(line, str) else json.dumps(line)}\n" for line in lines))
    return path


def evaluate(*arguments, env=None):
    return CliRunner().invoke(app, list(map(str, arguments)), env=env)


def test_a_run_is_found_in_its_label_by_its_id_or_by_its_files_name(tmp_path):
    (logs := tmp_path / "logs").mkdir()
    write(logs / "many.jsonl", run("unlabelled"), run("by-id", answer=FALSE))
    write(logs / "by-name.v2.json", run())
    labels = write(
        tmp_path / "labels.jsonl",
        {"id": "inline", "verdict": "supported", "accepted": True, "trajectory": run()},
        {"id": "by-id", "verdict": "unsupported", "accepted": False},
        {"id": "by-name.v2", "verdict": "unclear", "evidence_pages": [1], "facts": []},
    )
    result = evaluate(labels, logs, "--json")

    scores = json.loads(result.stdout)
    assert (result.exit_code, scores["runs"], scores["verdicts"]["runs"]) == (0, 3, 2)
    assert scores["pages"]["recall"] == scores["verdicts"]["agreement"] == scores["risk"]["auc"] == 1


def test_the_summary_shows_confusion_and_misses(tmp_path):
    labels = write(tmp_path / "labels.jsonl", {"id": "a\x1b[2J", "verdict": "unsupported", "trajectory": run()})
    lines = [" ".join(line.split()) for line in evaluate(labels, "--misses").stdout.splitlines()]
    assert "Verdict agreement 0.000 runs: 1" in lines
    assert "unsupported 1 0" in lines
    assert "a[2J: verdict labelled unsupported, reported supported" in lines


def test_a_bad_label_costs_only_itself(tmp_path):
    lines = ["{cut", [1], {"id": "a", "verdict": "fine"}, {"id": "lost"}, "", {"id": "b", "trajectory": run()}]
    result = evaluate(write(tmp_path / "labels.jsonl", *lines), tmp_path / "absent.json", "--json")
    assert (result.exit_code, json.loads(result.stdout)["runs"]) == (2, 1)
    for words in ("line 1: not JSON", "line 2: not a label", "line 3: verdict", "absent.json", "no run for lost"):
        assert words in result.stderr


@pytest.mark.parametrize(("name", "words"), [("empty", "no labelled run"), ("absent", "No such file")])
def test_nothing_to_score_is_an_error(tmp_path, name, words):
    write(tmp_path / "empty")
    error = evaluate(tmp_path / name).exception
    assert isinstance(error, BadInputError)
    assert words in str(error)


def test_a_run_that_the_model_fails_on_is_reported_and_not_scored(tmp_path, model_server):
    model_server.respond = in_turn(replying(None, refusal="No."), quote_the_last_page)
    labels = write(tmp_path / "labels.jsonl", *({"id": n, "evidence_pages": [1], "trajectory": run()} for n in "ab"))
    result = evaluate(labels, "--json", env={**model_server.env, "HANSEL_LLM_CACHE": "false"})
    scores = json.loads(result.stdout)
    assert (result.exit_code, scores["runs"], scores["pages"]["recall"], scores["input_tokens"]) == (2, 1, 1, 1200)
    assert "the model refused" in result.stderr


def test_the_local_engine_never_imports_openai(tmp_path):
    labels = write(tmp_path / "labels.jsonl", {"id": "a", "trajectory": run()})
    command = [sys.executable, "-X", "importtime", "-m", "hansel", "eval", labels]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "hansel_extractor.engine" in imports
    assert not [line for line in imports.splitlines() if line.endswith(" openai")]


def test_the_benchmarks_labels_are_read_as_they_are(shared):
    bench = shared / "evidence-bench"
    result = evaluate(bench / "labels.jsonl", bench / "runs", "--json")
    scores = json.loads(result.stdout)
    assert (result.exit_code, scores["pages"]["runs"], scores["verdicts"]["runs"]) == (0, 74, 67)
