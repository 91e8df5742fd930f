"""The geometry of a chart over time, in percent of its plot.

So the SVG fits any width while its text keeps its size, and needs no inline style or script, which the content security
policy forbids. Charting libraries offer neither.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

_MOST_GRID_STEPS = 4
_MOST_LABELS = 6


@dataclass(frozen=True)
class Series:
    name: str
    tone: str
    dots: bool = True


@dataclass(frozen=True)
class Period:
    label: str
    """Short, for the axis."""
    title: str
    values: Sequence[float | None]
    """One a series; None where there is nothing to measure."""
    url: str | None = None
    """The runs behind it."""


@dataclass(frozen=True)
class Shape:
    """A dot at `y`, or a bar from `y` down by `height`."""

    tone: str
    y: float
    height: float = 0


@dataclass(frozen=True)
class Segment:
    tone: str
    x1: float
    y1: float
    x2: float
    y2: float
    bridges_a_gap: bool


@dataclass(frozen=True)
class Chart:
    """Stacked columns, or else lines."""

    series: Sequence[Series]
    periods: Sequence[Period]
    write: Callable[[float], str]
    stacked: bool = False
    least_step: float = 1

    @cached_property
    def ticks(self) -> list[float]:
        """Round values from zero to the top of the plot."""
        known = [[value or 0 for value in period.values] for period in self.periods]
        highest = max(((sum if self.stacked else max)(values) for values in known), default=0)
        rough = max(highest / _MOST_GRID_STEPS, self.least_step)
        magnitude = 10 ** math.floor(math.log10(rough))
        multiples = (1, 2, 5, 10) if 2.5 * magnitude % self.least_step > 1e-9 else (1, 2, 2.5, 5, 10)
        step = next(multiple * magnitude for multiple in multiples if multiple * magnitude >= rough)
        return [count * step for count in range(max(math.ceil(round(highest / step, 9)), 1) + 1)]

    @property
    def slot(self) -> float:
        """The width of one period."""
        return 100 / len(self.periods)

    @property
    def labelled(self) -> range:
        """The periods that the axis names, from the last one back."""
        return range(len(self.periods) - 1, -1, -math.ceil(len(self.periods) / _MOST_LABELS))

    def x(self, index: int) -> float:
        return round((index + 0.5) * self.slot, 3)

    def y(self, value: float) -> float:
        return round(100 - 100 * value / self.ticks[-1], 3)

    def shapes(self, period: Period) -> Iterator[Shape]:
        total = 0.0
        for series, value in zip(self.series, period.values, strict=True):
            if self.stacked and value:
                total += value
                yield Shape(series.tone, self.y(total), round(100 - self.y(value), 3))
            elif not self.stacked and value is not None and series.dots:
                yield Shape(series.tone, self.y(value))

    def segments(self) -> Iterator[Segment]:
        for number, series in enumerate([] if self.stacked else self.series):
            points = [(at, value) for at, each in enumerate(self.periods) if (value := each.values[number]) is not None]
            for (start, before), (end, after) in pairwise(points):
                yield Segment(series.tone, self.x(start), self.y(before), self.x(end), self.y(after), end - start > 1)

    def describe(self, period: Period) -> str:
        pairs = zip(self.series, period.values, strict=True)
        shown = [(series, value) for series, value in pairs if value or (value is not None and not self.stacked)]
        figures = ", ".join(f"{self.write(value)} {series.name.lower()}" for series, value in shown)
        return f"{period.title}: {figures}"
