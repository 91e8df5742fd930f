"""The real logs beside the checkout."""

import json

import pytest

import hansel
from hansel.contracts.trajectory import Trajectory, group_pages
from tests.normalizer.logs import read, read_one, shown

# Each folder's format, and how many of its runs there are, have a task, have an answer, and have page text.
FOLDERS = {
    "browser-use-history": ("browser-use", 8, 6, 8, 7),
    "claude-code-stream-json": ("claude-code", 14, 0, 13, 13),
    "inspect-log": ("inspect", 1, 1, 1, 1),
    "langfuse-export": ("langfuse", 1, 1, 1, 1),
    "magentic-one": ("magentic-one", 4, 4, 3, 4),
    "online-mind2web-result": ("online-mind2web", 5, 5, 5, 0),
    "openai-responses": ("openai-responses", 11, 11, 11, 5),
    "otel-genai-spans": ("otel-spans", 3, 3, 3, 3),
    "otlp-json": ("otlp", 1, 1, 1, 1),
    "react-chatml": ("react", 12, 12, 12, 12),
    "smolagents": ("smolagents", 24, 24, 24, 13),
    "webvoyager": ("webvoyager", 4, 4, 4, 4),
}


def runs_in(folder):
    return [run for path in sorted(folder.iterdir()) for run in read(path.read_bytes())[0]]


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_run_is_read_as_far_as_its_log_goes(shared, folder):
    runs = runs_in(shared / "logs" / folder)
    [name] = {run.source_format for run in runs}
    counts = (sum(1 for run in runs if has(run)) for has in (bool, lambda run: run.task, lambda run: run.answer, shown))
    assert (name, *counts) == FOLDERS[folder]


@pytest.mark.parametrize("folder", ["online-mind2web-result", "openai-responses", "smolagents"])
def test_an_answer_with_no_page_behind_it_is_unverifiable(shared, folder):
    blind = [run for run in runs_in(shared / "logs" / folder) if not shown(run) and not shown(run, "extracted")]
    assert {report.verdict for run in blind for report in hansel.audit(run)} == {"unverifiable"}


def test_masking_leaves_the_pages_and_next_to_all_the_text_of_real_runs(shared):
    masked = 0
    for path in (shared / "evidence-bench" / "runs").iterdir():
        logged, run = Trajectory.model_validate(json.loads(path.read_bytes())), read_one(path.read_bytes())
        assert (group_pages(run.steps), run.task, run.answer) == (group_pages(logged.steps), logged.task, logged.answer)
        masked += sum(run.masking.secrets.values())
    assert masked < 10
