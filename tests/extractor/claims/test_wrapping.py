"""An answer reads the same inside whatever its harness puts around it."""

import json

import pytest

from tests.extractor.pages.runs import examine, step

PAGE = step("inns.example/", "Inns / Café Tern / $90 / Elm Inn / $70")
ANSWERS = ["Elm Inn", "1. Café Tern – $90\n2. Elm Inn – $75", "| Inn | Price |\n|---|---|\n| Elm Inn | $70 |"]
WRAPPERS = [
    "FINAL ANSWER: {}".format,
    "**Answer:** {}".format,
    "The answer is {}".format,
    "<answer>{}</answer>".format,
    "\\boxed{{{}}}".format,
    lambda answer: json.dumps({"final_answer": answer}),
]


def judged(answer):
    report = examine("Find an inn with a pool.", answer, PAGE)
    return report.verdict, [(claim.text, claim.status) for claim in report.claims]


@pytest.mark.parametrize("wrapped", WRAPPERS)
@pytest.mark.parametrize("answer", ANSWERS)
def test_a_wrapper_changes_no_claim(answer, wrapped):
    assert judged(wrapped(answer)) == judged(answer)


def test_offsets_are_into_the_answer_as_logged():
    answer = json.dumps({"answer": "😀 Café Tern is $90.\nElm Inn is $70."})
    last = examine("List the inns.", answer, PAGE).claims[-1]
    assert answer[last.start : last.end] == "Elm Inn is $70."


def test_a_record_may_follow_a_colon():
    assert examine("List the inns.", 'Here it is: {"innName": "Elm Inn", "fee": "$70"}', PAGE).verdict == "supported"
