"""Looks up a passage's values by size, without comparing each with each."""

from array import array
from bisect import bisect_left, bisect_right

from hansel_extractor.local.values import Value

_ROUNDING = 0.04
_MONTH_MARK = 0.123
"""Added to a month's number, so that dates are not filed among the small whole numbers."""


class SizeIndex:
    """Values filed under each number by which a claim may give them."""

    def __init__(self, values: list[Value]) -> None:
        filed = sorted((size, number) for number, value in enumerate(values) for size in _sizes(value))
        self._sizes = array("d", (size for size, _ in filed))
        self._numbers = array("I", (number for _, number in filed))

    def within(self, ranges: list[tuple[float, float]]) -> list[int]:
        """The numbers of the values filed in any of these ranges, in order."""
        numbers: set[int] = set()
        for low, high in ranges:
            numbers.update(self._numbers[bisect_left(self._sizes, low) : bisect_right(self._sizes, high)])
        return sorted(numbers)


def ranges_around(value: Value) -> list[tuple[float, float]]:
    """The sizes of the values that could be `value`, or round or convert to it."""
    margin = abs(value.amount) * _ROUNDING + value.step if value.step else 0
    figure = value.figure if value.figure and value.digits >= 3 else value.amount
    around = [(value.amount - margin, value.amount + margin), (figure - 0.5, figure + 0.5)]
    if value.kind == "percent":
        around.append(((value.amount - margin) / 100, (value.amount + margin) / 100))
    return [*around, *((size - 1e-6, size + 1e-6) for size in _sizes(value))]


def _sizes(value: Value) -> set[float]:
    if value.kind == "date":
        parts = (part for day in value.readings for part in (day // 10_000, day // 100 % 100 + _MONTH_MARK))
        return {*filter(None, parts), value.amount % 100}
    sizes = {*value.readings, value.amount if value.figure is None else abs(value.figure)}
    if value.amount >= 1e6:
        sizes.add(value.amount / 1e6)
    if value.kind == "duration":
        sizes.add(value.amount / 60)
    return sizes
