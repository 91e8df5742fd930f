"""Answers from many kinds of site, each against its pages as four agents would log them."""

import pytest

from hansel.markup import markup_spans
from hansel_extractor.local.support import check_answer, verdict_of
from hansel_extractor.local.text.index import TextIndex
from tests.extractor.support.styles import STYLES, load_cases, run_of

CASES = load_cases()
each_case = pytest.mark.parametrize("case", CASES, ids=[case["page"][0]["url"].split("/")[2] for case in CASES])


def check(case, answer, style):
    run = run_of(case, answer, style)
    return run, check_answer(run, TextIndex(run))


@each_case
@pytest.mark.parametrize("style", STYLES)
def test_true_answers_pass_and_their_places_are_free_of_markup(case, style):
    for answer in case["supported"]:
        run, claims = check(case, answer, style)
        assert verdict_of(claims) == "supported", (answer, [claim.explanation for claim in claims])
        for place in (place for claim in claims for fact in claim.facts for place in fact.places):
            field = getattr(run.steps[place.step], place.source)
            for start, end in ((place.start, place.end), *place.context):
                assert field[start:end].strip()
                assert not any(low < end and start < high for low, high in markup_spans(field))


@each_case
@pytest.mark.parametrize("style", STYLES)
def test_a_fact_on_no_page_or_of_something_else_does_not_pass(case, style):
    for answer in case["absent"] + case["misplaced"]:
        assert verdict_of(check(case, answer, style)[1]) == "unsupported", answer
