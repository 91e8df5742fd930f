"""Checks the size that the task asks for, such as 2 litres or 512 GB."""

from itertools import chain, takewhile
from math import isclose

from hansel_extractor.local.conditions.case import Case, Doubt
from hansel_extractor.local.conditions.limits import limit_starts
from hansel_extractor.local.conditions.measures import words_of
from hansel_extractor.local.pages.excerpts import sentence_at
from hansel_extractor.local.pages.sightings import Sighting
from hansel_extractor.local.values import Value
from hansel_extractor.local.wording import quoted

_SIZES = ("data", "volume", "length", "area")
_TITLE_REACH = 150
_ENTRY = 400


def other_size(case: Case) -> Doubt | None:
    """The answer gives only other sizes, or the pages do for its item."""
    in_limits = limit_starts(case.task)
    sizes = (value for value in case.task.values if value.kind in _SIZES and value.start not in in_limits)
    return next(filter(None, (_in_the_answer(asked, case) or _in_its_title(asked, case) for asked in sizes)), None)


def _in_the_answer(asked: Value, case: Case) -> Doubt | None:
    stated = [value for value in case.answer.values if value.kind == asked.kind]
    if not stated or any(_is_about(asked, value) for value in stated):
        return None
    return Doubt("filter", case.page, f"{_asks(asked, case)}, but the answer gives {words_of(stated[0], case.answer)}.")


def _in_its_title(asked: Value, case: Case) -> Doubt | None:
    shown = [
        (Sighting(name.visit, name.view, value.start, value.end), value)
        for name in case.sightings(case.item or "")
        if (passage := name.view.passage).source == "text"
        for value in passage.values_between(*passage.line_at(name.start, _TITLE_REACH))
        if value.kind == asked.kind
    ]
    # An item's own page may offer it in further sizes.
    offered = (value for visit, view in case.views("text") if not case.is_list(visit) for value in view.passage.values)
    below = (value for size, _ in shown for value in _under_the_title(size))
    if not shown or any(_is_about(asked, value) for value in chain((value for _, value in shown), below, offered)):
        return None
    size = shown[0][0]
    said = next((value.start for value in case.answer.values if _is_about(asked, value)), None)
    message = f"{_asks(asked, case)}, but the page gives {size.text} for {case.item}."
    return Doubt("filter", size.visit.number, message, facts=sentence_at(size.view, size.start, size.end), denies=said)


def _under_the_title(size: Sighting) -> list[Value]:
    """The values from a title up to its price. A laptop's may give the disk, and the lines below it the memory."""
    values = size.view.passage.values_between(size.end, size.end + _ENTRY)
    return list(takewhile(lambda value: value.kind != "money", values))


def _is_about(asked: Value, value: Value) -> bool:
    return value.kind == asked.kind and isclose(value.amount, asked.amount, rel_tol=0.08)


def _asks(asked: Value, case: Case) -> str:
    return f"The task asks for {quoted(words_of(asked, case.task))}"
