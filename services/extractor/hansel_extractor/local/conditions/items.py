"""Checks that the answer is about the item that the task names."""

import re
from collections.abc import Iterator

from hansel_extractor.local.claims.remarks import gives_up
from hansel_extractor.local.claims.vocabulary import ORDINARY
from hansel_extractor.local.conditions.case import Case, Doubt
from hansel_extractor.local.text.words import content_words, fold, stem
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
        if any(visit.heading >= stems and not case.journey.query(visit) for visit in case.journey.visits):
            continue
        message = f"The task names {quoted(title)}, which is not in the answer or among the results that it rests on."
        yield Doubt("wrong_item", case.page, message)


def _other_models(case: Case) -> Iterator[Doubt]:
    """The task names "Trailhead 3", and the answer only "Trailhead 4"."""
    asserted = " ".join(each.text for each in case.statements if not gives_up(each.text))
    answered = {_model(match): match[0] for match in _MODEL.finditer(asserted)}
    asked = {_model(match): match[0] for match in _MODEL.finditer(case.task.plain) if match.start()}
    for (line, number), name in asked.items():
        others = [other for model, other in answered.items() if model[0] == line and model not in asked]
        if others and (line, number) not in answered and line not in MONTHS and stem(line) not in ORDINARY:
            message = f"The task asks about {quoted(name)}, but the answer is about {quoted(others[0])}."
            yield Doubt("wrong_item", case.page, message)
            return


def _model(match: re.Match[str]) -> tuple[str, str]:
    return fold(match["line"]), match["number"].partition(".")[0]
