"""Reads limits such as "under $50", "4.5 stars or more" and "between 10 and 11 inches"."""

import re
from dataclasses import dataclass
from itertools import pairwise
from math import inf

from hansel_extractor.local.claims.figures import is_a_term
from hansel_extractor.local.conditions.measures import measure_of
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.values import Value

_BEFORE = re.compile(
    r"""\b(?:
        (?P<at_least>at\ least|(?:no|not)\ (?:less|fewer|lower)\ than|min(?:imum|\.)?(?:\ [a-z]{1,12}){0,2}|since)
      | (?P<at_most>at\ most|(?:no|not)\ (?:more|higher|longer|later)\ than|up\ to|within|not\ exceed(?:ing)?
          |max(?:imum|\.)?(?:\ [a-z]{1,12}){0,2}|budget(?:\ of|\ is)?)
      | (?P<over>over|above|(?:more|greater|higher|longer|larger|bigger|better|later)\ than|exceed(?:s|ing)?|after)
      | (?P<under>under|below|(?:less|fewer|lower|shorter|smaller|cheaper|earlier)\ than|before)
    )\ (?:an?\ )?(?:(?:rating|score|price)\ of\ )?\Z""",
    re.VERBOSE,
)
_AFTER = re.compile(
    r"""(?:[ -][a-z]{1,10}){0,2}?(?:
        (?P<at_least>\+|\ (?:or|and|&)\ (?:more|higher|above|better|over|up|greater|later|newer)\b)
      | (?P<at_most>\ (?:or|and)\ (?:less|fewer|lower|under|below|cheaper|earlier)\b)
    )""",
    re.VERBOSE,
)
_RANGE_JOINT = re.compile(r" ?[-–—] ?| to | and ")
_RECENT = re.compile(r"\b(?:with)?in the (?:last|past) (?P<span>(?:hour|day|week|month|year)\b(?! it| that| of))?")
_STAND_INS = {"review": ("review", "vote"), "vote": ("vote", "review")}
_SECONDS = {"hour": 3600, "day": 86_400, "week": 604_800, "month": 2_678_400, "year": 31_622_400}


@dataclass(frozen=True, slots=True)
class Limit:
    """The amounts that a condition allows."""

    measure: str
    values: tuple[Value, ...]
    """Its ends, as written."""
    low: float
    high: float
    is_strict: bool
    start: int
    end: int

    @property
    def measures(self) -> tuple[str, ...]:
        """Its measure, and the one that may stand in where no page has it."""
        return _STAND_INS.get(self.measure, (self.measure,))

    def allows(self, amount: float) -> bool:
        return self.low < amount < self.high if self.is_strict else self.low <= amount <= self.high


def limits_in(passage: Passage, among: list[Value] | None = None) -> list[Limit]:
    """The limits that a task sets, or that an answer repeats. `among` spares looking at a page's other values."""
    limits = [*_ranges(passage), *_periods(passage)]
    taken = {value.start for limit in limits for value in limit.values}
    for value in passage.values if among is None else among:
        before = _BEFORE.search(passage.folded, max(0, value.start - 45), value.start)
        has_plus = "+" in passage.folded[value.start : value.end]
        after = None if before else _AFTER.match(passage.folded, value.end)
        if value.start in taken or not (before or after or has_plus) or is_a_term(value, passage.folded):
            continue
        if before and before[0].startswith("within") and value.kind == "date":  # a period, not a deadline
            continue
        side = before.lastgroup if before else after.lastgroup if after else "at_least"
        low, high = (value.amount, inf) if side in ("at_least", "over") else (-inf, value.amount)
        start, end = before.start() if before else value.start, after.end() if after else value.end
        limits.append(Limit(measure_of(value, passage), (value,), low, high, side in ("over", "under"), start, end))
    return sorted(limits, key=lambda limit: limit.start)


def limit_starts(passage: Passage, among: list[Value] | None = None) -> set[int]:
    """Where the values start that are the end of a limit, and so describe no one thing."""
    return {value.start for limit in limits_in(passage, among) for value in limit.values}


def _ranges(passage: Passage) -> list[Limit]:
    ranges = []
    for first, last in pairwise(passage.values):
        joint = _RANGE_JOINT.fullmatch(passage.folded, first.end, last.start)
        is_between = passage.folded.endswith("between ", 0, first.start)
        if not joint or (joint[0] == " and " and not is_between) or first.figure is None or not last.figure:
            continue
        low = first.amount if first.kind != "number" else first.figure * last.amount / last.figure
        measure = measure_of(last if last.kind != "number" else first, passage)
        if measure != "number" and low < last.amount:
            start = first.start - len("between ") * is_between
            ranges.append(Limit(measure, (first, last), low, last.amount, False, start, last.end))
    return ranges


def _periods(passage: Passage) -> list[Limit]:
    """A period such as "in the past 3 days" limits how old something may be."""
    starting_at = {value.start: value for value in passage.values if value.kind == "duration"}
    periods = []
    for match in _RECENT.finditer(passage.folded):
        if value := starting_at.get(match.end()):
            periods.append(Limit("age", (value,), -inf, value.amount, False, match.start(), value.end))
        elif match["span"]:
            periods.append(Limit("age", (), -inf, _SECONDS[match["span"]], False, *match.span()))
    return periods
