"""The fitted network: what only it catches, what it keeps the rules from, and that its weights fit today's code."""

import pytest

from hansel.contracts.trajectory import Step, Trajectory
from hansel_extractor.local.support import check_answer, verdict_of
from hansel_extractor.local.text.index import TextIndex
from training.answers import FILES, runs_in
from training.examples import examples_in
from training.fit import shares_passed

MATCH = (
    "Match report\nAda Moss scored the winner against the Elm Rovers on Saturday.\n"
    "Transfers\nIvo Lund has signed a contract with the Fir Rangers until 2031."
)


def check(answer, task="Look it up.", **page):
    run = Trajectory(task=task, answer=answer, steps=[Step(url="https://site.example/", **page)])
    return check_answer(run, TextIndex(run))


def test_a_name_from_another_sentence_is_contradicted_by_the_right_one():
    assert verdict_of(check("Ada Moss scored against the Elm Rovers.", text=MATCH)) == "supported"
    (claim,) = check("Saturday's winner came against the Fir Rangers.", text=MATCH)
    assert claim.status == "contradicted"
    assert "Elm Rovers" in claim.explanation


def test_an_extract_does_not_vouch_for_a_value_that_its_page_gives_to_another():
    page = {"text": "Oak Inn\n$90 a night\nBook\nElm Inn\n$70 a night\nBook", "extracted": "The Oak Inn costs $70."}
    assert verdict_of(check("The Oak Inn costs $70.", **page)) == "unsupported"
    assert verdict_of(check("The Oak Inn costs $90.", **page)) == "supported"


def test_an_answer_by_absence_is_not_weighed_by_the_tasks_words():
    page = "Ada Moss holds a law degree.\nIvo Lund holds a law degree.\nBoard\nMembers\nOla Finch trained as a chef."
    assert verdict_of(check("Ola Finch", "Which member does not hold a law degree?", text=page)) == "supported"


@pytest.mark.parametrize("text", ["½", "€ ½", "\ud7ff 7 塔", "7\n" * 5000])
def test_pages_with_hardly_a_word_are_weighed_without_error(text):
    assert check("The Oak Inn has ½ a floor and 7 rooms.", text=text)


def test_the_weights_still_fit_what_the_engine_tells_the_network():
    # The weights were fitted on this file, so a fall here means that the inputs changed and they need fitting again.
    shares = {kind: passed / count for kind, (passed, count) in shares_passed(FILES[:1]).items()}
    assert shares["good"] > 0.9
    assert shares["misplaced"] < 0.5


def test_every_edit_in_the_corpus_changes_a_true_answer():
    for run in (run for file in FILES for run in runs_in(file)):
        true = {(answer.task, answer.text) for answer in run.answers if answer.kind == "good"}
        assert true.isdisjoint((answer.task, answer.text) for answer in run.answers if answer.kind != "good")


def test_an_edited_fact_is_a_false_example_and_its_original_a_true_one(tmp_path):
    file = tmp_path / "inns.toml"
    file.write_text(
        '[[run]]\npage = [{url = "https://inns.example/", text = "Oak Inn\\n$90\\nElm Inn\\n$70"}]\n'
        'question = [{task = "What does the Oak Inn cost?", good = ["It costs $90."], misplaced = [["$90", "$70"]]}]'
    )
    assert [example.is_false for example in examples_in(file)] == [False, True]
