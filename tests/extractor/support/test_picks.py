"""Answers that pick one of two things which the task compares."""

import pytest

from tests.extractor.pages.runs import evidence, examine, snippets, step

PEOPLE = (
    step("wiki.example/ada", "Ada Moss (born 4 August 1912) was a geometer."),
    step("wiki.example/index", "An index of geometers."),
    step("wiki.example/bea", "Bea Lund (born 13 March 1945) is a geometer."),
)
BOOKS = (
    step("wiki.example/ferry", "Night Ferry was written in 1960 and published in 1999."),
    step("wiki.example/lamps", "Paper Lamps was written in 1970 and published in 1971."),
)
INNS = (step("inns.example/", "Oak Inn / Photo 2001 / Built 1950 / Elm Lodge / Photo 2019 / Built 1904"),)


@pytest.mark.parametrize(
    ("task", "steps", "right", "wrong"),
    [
        ("Who is older, Ada Moss or Bea Lund?", PEOPLE, "Ada Moss", "Bea Lund"),
        ("Who is younger, Ada Moss or Bea Lund?", PEOPLE, "Lund is the younger.", "Moss is the younger."),
        ("Which was published first, Night Ferry or Paper Lamps?", BOOKS, "Paper Lamps", "Night Ferry"),
        ("Which is older, the Oak Inn or the Elm Lodge?", INNS, "Elm Lodge", "Oak Inn"),
    ],
)
def test_a_pick_is_held_against_the_figures_for_both(task, steps, right, wrong):
    statuses = [examine(task, answer, *steps).claims[0].status for answer in (right, wrong)]
    assert statuses == ["derived", "contradicted"]


def test_both_figures_are_shown():
    report = examine("Who is older, Ada Moss or Bea Lund?", "Bea Lund", *PEOPLE)
    assert report.claims[0].explanation == "The pages give 13 March 1945 for Bea Lund, and 4 August 1912 for Ada Moss."
    assert evidence(report) == [0, 2]
    assert all(any(year in text for text in snippets(report)) for year in ("1912", "1945"))


@pytest.mark.parametrize(
    ("answer", "steps"),
    [
        ("Bea Lund", PEOPLE[1:]),
        ("Bea Lund is not the older.", PEOPLE),
        ("Bea Lund is the younger.", PEOPLE),
        ("Bea Lund", (*PEOPLE, step("blog.example/bea", "Bea Lund (born 1901) is a geometer."))),
    ],
)
def test_no_pick_is_contradicted_on_a_missing_figure_a_denial_or_pages_that_disagree(answer, steps):
    assert examine("Who is older, Ada Moss or Bea Lund?", answer, *steps).claims[0].status != "contradicted"


def test_a_birth_does_not_date_another_event():
    report = examine("Who became a professor first, Ada Moss or Bea Lund?", "Bea Lund", *PEOPLE)
    assert report.claims[0].status != "contradicted"
