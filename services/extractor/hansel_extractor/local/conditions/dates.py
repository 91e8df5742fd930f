"""Checks that the pages are about the days or the year that the task names."""

import re
from collections.abc import Iterator
from datetime import timedelta

from hansel_extractor.local.conditions.case import Case, Doubt
from hansel_extractor.local.conditions.limits import limit_starts
from hansel_extractor.local.conditions.measures import words_of
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.text.words import stem
from hansel_extractor.local.values import Value, find_values, same_value
from hansel_extractor.local.values.calendar import MONTHS
from hansel_extractor.local.wording import quoted

_RELATIVE_DAY = re.compile(r"\b(?:(tomorrow)|yesterday)\b")
_NOT_A_PERIOD = re.compile(r"\b(?:as of|until|by|till|today is) (?:the end of )?\Z")


def check_dates(case: Case) -> Iterator[Doubt]:
    """One doubt at most: both ends of a stay are usually wrong together."""
    settings = [(visit, each) for visit, each in case.settings("date") if _dates(each.value)]
    wanted = list(_asked(case))
    if not settings and _is_within(wanted, case):
        return
    for asked in wanted:
        words = quoted(words_of(asked, case.task))
        if any(same_value(asked, shown) for _, each in settings for shown in _dates(each.value)):
            continue
        if settings and asked.kind == "date" and asked.date_parts[2]:
            visit, setting = settings[0]
            message = f"The task asks about {words}, but the page was set to {quoted(setting.value)}."
            yield Doubt("date", visit.number, message, setting.quotes if visit in case.visits else ())
            return
        stated = [value for value in case.answer.values if value.kind == "date" and _is_as_precise(value, asked)]
        if stated and not any(same_value(asked, value) for value in case.answer.values):
            answered = quoted(words_of(stated[0], case.answer))
            yield Doubt("date", case.page, f"The task asks about {words}, but the answer gives {answered}.")
            return
        if case.has_text and not settings and not _is_shown(asked, case):
            is_a_day = asked.kind == "date" and bool(asked.date_parts[2])  # a page may call that "today"
            is_a_link = any(need.fact.kind == "url" for need in case.needs)  # it is right for some day, if not that one
            message = f"The task asks about {words}, which no evidence page shows."
            yield Doubt("date", case.page, message, is_unmet=not (is_a_day or is_a_link))
            return


def _is_within(wanted: list[Value], case: Case) -> bool:
    """Whether the task gives the two ends of a period, and the answer a day between them."""
    if len(wanted) != 2 or any(end.kind != "date" for end in wanted):
        return False
    first, last = sorted(end.date_parts[1:] for end in wanted)
    years = {0, *(end.date_parts[0] for end in wanted)}
    stated = (value.date_parts for value in case.answer.values if value.kind == "date")
    return any(first < (month, day) < last and (year in years or years == {0}) for year, month, day in stated)


def _is_as_precise(value: Value, asked: Value) -> bool:
    """Whether a date in the answer can be held against the one asked about. "March 2023" takes a year to tell."""
    return asked.kind == "date" and bool(value.date_parts[0] or not asked.date_parts[0] or asked.date_parts[2])


def _asked(case: Case) -> Iterator[Value]:
    task = case.task
    in_limits = limit_starts(task)
    for value in task.values:
        is_open = value.start in in_limits or _NOT_A_PERIOD.search(task.folded, max(0, value.start - 20), value.start)
        if not is_open and (value.kind == "date" or _is_year(value, task.plain)):
            yield value
    started = case.journey.started_at
    if started and 1 < started.year < 9999 and (match := _RELATIVE_DAY.search(task.folded)):
        day = started + timedelta(days=1 if match[1] else -1)
        if not any(match[0] in view.passage.folded for _, view in case.views("text")):
            yield Value("date", day.month * 100 + day.day, *match.span())


def _is_year(value: Value, text: str) -> bool:
    return value.kind == "number" and 1990 <= value.amount <= 2100 and text[value.start : value.end].isdecimal()


def _dates(text: str) -> list[Value]:
    return [value for value in find_values(text) if value.kind == "date"]


def _is_shown(asked: Value, case: Case) -> bool:
    passages = [view.passage for _, view in case.views("title", "text", "extracted")]
    if asked.kind == "number":
        texts = [*(passage.raw for passage in passages), *(visit.url for visit in case.visits)]
        return any(f"{asked.amount:.0f}" in text for text in texts)
    is_in_a_table = not asked.date_parts[2] and any(_has_apart(asked, passage) for passage in passages)
    return is_in_a_table or any(same_value(asked, shown) for passage in passages for shown in passage.values)


def _has_apart(month: Value, passage: Passage) -> bool:
    """Whether a year and a month are both on a page, as the headings of a row and a column are."""
    year, number, _ = month.date_parts
    names = (stem(name) for name, each in MONTHS.items() if each == number)
    return str(year) in passage.positions and any(name in passage.positions for name in names)
