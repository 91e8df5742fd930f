"""Covers a span of time with the fewest whole months, days and hours, in UTC."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

_FINER_FIELDS = {"minute": 2, "hour": 3, "day": 4, "month": 5}
_STARTS = (("microsecond", 0), ("second", 0), ("minute", 0), ("hour", 0), ("day", 1))
_AT_LEAST = {"hour": timedelta(hours=1), "day": timedelta(days=1), "month": timedelta(days=31)}


class Span(NamedTuple):
    grain: str | None
    """What it is made of; None for a remainder that no whole period fits."""
    since: datetime
    until: datetime


def floor_to(grain: str, time: datetime) -> datetime:
    return time.replace(**dict(_STARTS[: _FINER_FIELDS[grain]]), tzinfo=time.tzinfo)


def cover(since: datetime, until: datetime, grains: Sequence[str], hours_from: datetime) -> list[Span]:
    """`grains` go from coarse to fine. Hours are used only from `hours_from` on."""
    if since >= until:
        return []
    if not grains:
        return [Span(None, since, until)]
    grain, *finer = grains
    first, last = _ceiling(grain, max(since, hours_from) if grain == "hour" else since), floor_to(grain, until)
    if first >= last:
        return cover(since, until, finer, hours_from)
    return [*cover(since, first, finer, hours_from), Span(grain, first, last), *cover(last, until, finer, hours_from)]


def _ceiling(grain: str, time: datetime) -> datetime:
    floor = floor_to(grain, time)
    return floor if floor == time else floor_to(grain, floor + _AT_LEAST[grain])
