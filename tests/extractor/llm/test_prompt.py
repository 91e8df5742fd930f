import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hansel.contracts.report import Snippet
from hansel.contracts.trajectory import Step, Trajectory
from hansel.errors import TooLargeError
from hansel_extractor.engine import extract
from hansel_extractor.llm.condense import condense, json_size
from hansel_extractor.llm.prompt import BYTES_PER_TOKEN
from tests.extractor.llm.sample import engine_for, flat_run

FILLER = "".join(f"Gardening column, part {'x' * (n % 9)}: prune the roses early.\n" for n in range(60))


def long_run(hidden, pages=40):
    steps = [Step(url=f"https://news.example/{n}", text=FILLER, reasoning="Keep looking.") for n in range(pages)]
    steps[7].text = f"{FILLER}{hidden}\n{FILLER}"
    return Trajectory(task="What does the ferry cost?", answer="The ferry costs $18.", steps=steps)


def test_a_long_run_fits_the_budget_and_keeps_its_evidence(model_server):
    report = extract(long_run("Ferry tickets: $18"), engine_for(model_server, llm_max_input_tokens=3000))

    sent = "".join(message["content"] for message in model_server.requests[0]["messages"])
    assert len(sent.encode()) <= 3000 * BYTES_PER_TOKEN
    assert "Ferry tickets: $18" in sent
    assert "The run was condensed to about 3,000 tokens for the model." in report.notes


def test_a_candidate_is_kept_though_it_shares_no_word_with_the_answer():
    run, start = long_run("Sorted by distance", pages=400), len(FILLER)
    candidate = Snippet(id="s1", kind="state", step=7, source="text", start=start, end=start + 18, text="")
    assert "Sorted by distance" not in json.dumps(condense(run, [], 4000))
    assert "Sorted by distance" in json.dumps(condense(run, [candidate], 4000))


def test_a_passage_like_the_answer_is_kept_though_it_is_no_candidate():
    assert "The ferry leaves hourly" in json.dumps(condense(long_run("The ferry leaves hourly"), [], 4000))


def test_a_short_run_is_sent_whole_and_repeated_text_once():
    run = Trajectory(steps=[Step(url="https://news.example/", text=FILLER), Step(text=FILLER)])
    page = {"page": 0, "url": "https://news.example/", "steps": [{"step": 0, "text": [FILLER]}, {"step": 1}]}
    assert condense(run, [], 100_000) == ([page], True)


@given(st.lists(st.tuples(st.text(max_size=2), st.text(), st.integers(1, 40)), max_size=8), st.integers(0, 3000))
def test_what_is_sent_is_within_the_budget_and_from_the_log(shown, budget):
    steps = [Step(url=url, text=text * times, extracted=text, title=text) for url, text, times in shown]
    pages, _ = condense(Trajectory(answer="0", steps=steps), [], budget)
    assert json_size(pages) <= budget + len("[]")
    for step in (step for page in pages for step in page["steps"]):
        assert all(passage in steps[step["step"]].text for passage in step.get("text", []))


def test_an_answer_too_long_for_the_budget_is_refused(model_server):
    with pytest.raises(TooLargeError, match="HANSEL_LLM_MAX_INPUT_TOKENS"):
        extract(flat_run("A long story. " * 300), engine_for(model_server, llm_max_input_tokens=2000))
    assert model_server.received == 0
