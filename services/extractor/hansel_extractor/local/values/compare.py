"""Decides whether a value on a page is the value that was claimed."""

from math import isclose
from typing import Literal

from hansel_extractor.local.values.units import SHARED_SIGNS
from hansel_extractor.local.values.value import Value, split_date

Likeness = Literal["same", "partial", "rounded", "converted"]
"""`partial`: the same as far as the page goes, which leaves out the unit or the year."""

_PLAIN = ("number", "ordinal")
_SPANS_OF_TIME = {"duration", "age"}
_SPELT_ALIKE = ({"lb", "GBP"}, {"m", "min"})


def same_value(claimed: Value, shown: Value) -> bool:
    """Whether `shown` says what `claimed` does, though perhaps without its unit or year."""
    return likeness(claimed, shown) in ("same", "partial")


def comparable(one: Value, other: Value) -> bool:
    """Whether both measure the same thing, so that one could stand in the other's place."""
    if one.kind != other.kind:
        return {one.kind, other.kind} == _SPANS_OF_TIME
    if one.kind == "money":
        return one.unit == other.unit or any(
            code in SHARED_SIGNS.get(sign, ()) for sign, code in ((one.unit, other.unit), (other.unit, one.unit))
        )
    return one.kind != "rating" or one.unit == other.unit or not (one.unit and other.unit)


def likeness(claimed: Value, shown: Value) -> Likeness | None:
    """How `shown` gives `claimed`, if it does."""
    if shown.kind == "date":
        return _date_likeness(claimed, shown)
    if _is_in_millions(claimed, shown) or _is_a_clock_reading(claimed, shown) or _has_lost_its_minus(claimed, shown):
        return "partial"
    if not comparable(claimed, shown):
        return _figure_likeness(claimed, shown)
    if claimed.kind != "date" and _is_a_round_figure_for(claimed, shown):
        return "rounded"
    if any(_equal(one, other) for one in claimed.readings for other in shown.readings):
        return "same" if claimed.other is None or claimed.kind == "time" or _first_readings(claimed, shown) else None
    error = abs(claimed.amount - shown.amount)
    if claimed.kind == "rating" and claimed.step >= 1:
        return None  # 4 stars are not 4.4
    if claimed.kind in ("money", "rating") or claimed.unit == shown.unit:
        return (
            "rounded"
            if shown.step < claimed.step and error <= claimed.step / 2 and error < abs(shown.amount) / 4
            else None
        )
    if claimed.kind in _SPANS_OF_TIME:
        return "rounded" if error <= min(claimed.step / 2, 0.03 * shown.amount) else None
    return "converted" if error <= (claimed.step + shown.step) / 2 and _close(claimed, shown) else None


def _is_in_millions(claimed: Value, shown: Value) -> bool:
    """Whether one leaves out the "million" that accounts put once at the head of a table."""
    low, high = (claimed, shown) if claimed.amount <= shown.amount else (shown, claimed)
    is_scaled = high.amount >= 1e6 and _equal(low.amount * 1e6, high.amount)
    return is_scaled and low.digits >= 3 and {low.kind, high.kind} <= {"money", "number"}


def _is_a_clock_reading(claimed: Value, shown: Value) -> bool:
    """Whether a length of time is shown as a player shows it: 8:44 for 8 minutes 44 seconds, or for 8 hours 44."""
    return (claimed.kind, shown.kind) == ("duration", "time") and claimed.amount in (shown.amount, 60 * shown.amount)


def _has_lost_its_minus(claimed: Value, shown: Value) -> bool:
    """Whether the claim leaves the direction to its words: "14% below" for -14%."""
    return claimed.kind == shown.kind in ("percent", "number") and 0 < claimed.amount == -shown.amount


def _close(claimed: Value, shown: Value) -> bool:
    return claimed.kind == "temperature" or isclose(claimed.amount, shown.amount, rel_tol=0.04)


def _first_readings(claimed: Value, shown: Value) -> bool:
    """Whether the match needs the rarer reading on one side at most, and 1,000 is not taken for a plain 1."""
    return any(_equal(claimed.amount, amount) for amount in shown.readings) or shown.step != 1 or shown.amount >= 1000


def _figure_likeness(claimed: Value, shown: Value) -> Likeness | None:
    if claimed.figure is None or shown.figure is None:
        return None
    if _is_a_share(claimed, shown):
        return "converted"
    if claimed.unit == "m" and _equal(claimed.figure * 1e6, shown.figure):  # "18m litres"
        return "same"
    if not (
        _equal(claimed.figure, shown.figure)
        or (shown.kind == "number" and shown.other == claimed.figure and claimed.digits > 1)
    ):
        is_telling = claimed.digits >= (3 if claimed.kind == "money" and claimed.amount < 1e6 else 2)
        is_rounded = shown.kind == "number" and _rounds_without_its_unit(claimed, shown) and is_telling
        return "rounded" if is_rounded else None
    if claimed.kind in _PLAIN:
        return "same" if shown.kind in _PLAIN else "partial"
    units = {claimed.unit, shown.unit}
    has_lost_its_power = claimed.unit == shown.unit + "²"  # markup sets the 2 apart
    return "partial" if shown.kind == "number" or has_lost_its_power or units in _SPELT_ALIKE else None


def _is_a_share(claimed: Value, shown: Value) -> bool:
    """Whether a percentage is shown as a part of 1: 0.8932 for 89.32%."""
    is_close = abs(claimed.amount - 100 * shown.amount) <= claimed.step / 2
    return (claimed.kind, shown.kind) == ("percent", "number") and claimed.digits >= 3 and is_close


def _rounds_without_its_unit(claimed: Value, shown: Value) -> bool:
    """Whether a bare decimal, whose unit is in a heading or is not known here, rounds to the claimed figure."""
    step = claimed.step * (claimed.figure or 0) / claimed.amount if claimed.amount else 0
    return shown.step < step <= 1 and abs((claimed.figure or 0) - shown.amount) <= step / 2


def _is_a_round_figure_for(claimed: Value, shown: Value) -> bool:
    """Whether the zeros that end a large figure stand for the digits that the page has: 72,000 for 72,269."""
    is_round = (claimed.figure or 0) > 2100 and claimed.digits >= 2 and claimed.grain >= 100 * claimed.step
    return is_round and claimed.grain > shown.grain and 0 < abs(claimed.amount - shown.amount) <= claimed.grain / 2


def _date_likeness(claimed: Value, shown: Value) -> Likeness | None:
    if claimed.kind == "number":
        return "same" if claimed.amount >= 1000 and claimed.amount == shown.date_parts[0] else None
    if claimed.kind != "date":
        return "partial" if claimed.kind == "ordinal" and claimed.amount == shown.date_parts[2] else None
    best: Likeness | None = None
    for year, month, day in map(split_date, claimed.readings):
        for shown_year, shown_month, shown_day in map(split_date, shown.readings):
            if month == shown_month and day in (0, shown_day):
                if year in (0, shown_year):
                    return "same"
                best = "partial" if not shown_year else best
    return best


def _equal(one: float, other: float) -> bool:
    return isclose(one, other, rel_tol=1e-12, abs_tol=1e-13)
