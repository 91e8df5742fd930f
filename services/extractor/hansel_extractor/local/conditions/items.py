"""Checks that the answer is about the item that the task names."""

import re
from collections.abc import Iterator

from hansel_extractor.local.conditions.case import Case, Doubt
from hansel_extractor.local.text.words import STOP_WORDS, content_words, fold
from hansel_extractor.local.values.calendar import MONTHS
from hansel_extractor.local.wording import quoted

_TITLE = re.compile(r"""(?<!\w)["“'‘]([A-Z][^"“”\n]{8,200}?)["”'’](?!\w)""")
_MODEL = re.compile(r"\b(?P<line>[a-z]?[A-Z][A-Za-z]{1,20})[ -]?(?P<number>\d{1,4}(?:\.\d{1,2})?)\b(?![,:/]\d|%)")


def check_items(case: Case) -> Iterator[Doubt]:
    yield from _missing_titles(case)
    yield from _other_models(case)


def _missing_titles(case: Case) -> Iterator[Doubt]:
    """A title that the task quotes, and that neither the answer nor any result bears."""
    for match in _TITLE.finditer(case.task.plain):
        title, stems = match[1], set(content_words(match[1]))
        if len(stems) < 3 or case.answer.find(title) or any(case.sightings(title)):
            continue
        if any(journey_heading >= stems for journey_heading in _headings(case)):
            continue
        message = f"The task names {quoted(title)}, which is not in the answer or among the results that it rests on."
        yield Doubt("wrong_item", case.page, message)


def _headings(case: Case) -> Iterator[frozenset[str]]:
    return (visit.heading for visit in case.journey.visits if not case.journey.query(visit))


def _other_models(case: Case) -> Iterator[Doubt]:
    """The task names "Trailhead 3", and the answer only "Trailhead 4"."""
    answered = list(_MODEL.finditer(case.answer.plain))
    for asked in _MODEL.finditer(case.task.plain):
        line = fold(asked["line"])
        if line in MONTHS or line in STOP_WORDS or asked.start() == 0 or case.answer.find(asked[0]):
            continue
        same_line = [each for each in answered if fold(each["line"]) == line]
        if same_line and not any(case.task.find(each[0]) for each in same_line):
            message = f"The task asks about {quoted(asked[0])}, but the answer is about {quoted(same_line[0][0])}."
            yield Doubt("wrong_item", case.page, message)
            return
