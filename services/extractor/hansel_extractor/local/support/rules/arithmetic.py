"""Searches for the working by which a few values give another, and refuses one that chance could explain."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import combinations, permutations
from typing import Literal, NamedTuple

from hansel_extractor.local.values import Value, comparable

Operation = Literal["sum", "difference", "product", "quotient", "mean", "percentage"]

_MOST_TERMS = 6
_MOST_DISTINCT = 12
_MOST_CROWDED = 0.15
"""The share of the figures around a result that other workings may also reach."""


class Operand(NamedTuple):
    """A value, as it was written."""

    value: Value
    text: str


class Working(NamedTuple):
    """One way to combine operands."""

    operation: Operation
    result: float
    template: str
    operands: tuple[Operand, ...]

    def __str__(self) -> str:
        return self.template.format(*(operand.text for operand in self.operands))


def find_working(
    target: Value, operands: Sequence[Operand], operations: set[Operation], *, is_hedged: bool
) -> Working | None:
    """The simplest working of the allowed kinds that gives `target`, unless too many others land near it."""
    step = target.step or 1
    if target.unit == "°F":  # amounts are in °C, whose zero lies elsewhere
        operations = operations & {"mean"}
    by_amount = {(operand.value.kind, operand.value.amount): operand for operand in reversed(operands)}
    distinct = list(by_amount.values())[:_MOST_DISTINCT][::-1]
    workings = [working for working in _workings(target, distinct, operations) if working.operation in operations]

    def gives_target(working: Working) -> bool:
        may_round = is_hedged or working.operation in ("quotient", "mean", "percentage") or step < 1
        result = abs(working.result) if working.operation in ("difference", "percentage") else working.result
        return abs(result - abs(target.amount)) <= (step / 2 if may_round else 1e-6) + 1e-9

    found = min(filter(gives_target, workings), key=lambda working: len(working.operands), default=None)
    if found is None:
        return None
    # A working that uses the task's counts is weighed only against those that use as many.
    workings = [working for working in workings if working.template.count("×") >= found.template.count("×")]
    reach = max(10, round(0.25 * abs(target.amount) / step))
    offsets = {round((abs(working.result) - abs(target.amount)) / step) for working in workings}
    crowding = sum(0 < abs(offset) <= reach for offset in offsets) / (2 * reach)
    return found if crowding <= _MOST_CROWDED else None


def find_working_in_figures(
    target: Value, operands: Sequence[Operand], operations: set[Operation], *, is_hedged: bool
) -> Working | None:
    """The same for a sum or difference whose unit comes only with its result: "aged 79 and 36, so 43 years apart"."""
    is_telling = target.digits >= 2 or target.kind == "temperature"
    if not (target.figure and target.unit and is_telling) or target.kind == "percent":
        return None

    def fits(value: Value) -> bool:
        may_lack_it = value.kind == "number" and (value.step < 1 or target.unit == "yr")
        return bool(value.figure) and (may_lack_it or value.unit == target.unit)

    figures = {Operand(_as_a_figure(each.value), each.text): each for each in operands if fits(each.value)}
    working = find_working(_as_a_figure(target), list(figures), operations & {"sum", "difference"}, is_hedged=is_hedged)
    return working and working._replace(operands=tuple(figures[operand] for operand in working.operands))


def _as_a_figure(value: Value) -> Value:
    figure = value.figure or 0
    return replace(value, kind="number", unit="", amount=figure, step=abs(value.step * figure / (value.amount or 1)))


def _workings(target: Value, operands: Sequence[Operand], operations: set[Operation]) -> Iterator[Working]:
    counts = [o for o in operands if o.value.kind == "number" and o.value.step == 1 and 2 <= o.value.amount <= 365]
    counts += [Operand(Value("number", o.value.figure or 0, 0, 0), o.text) for o in operands if _counts_days(o, target)]
    for alike in _groups(target, operands):
        if target.kind != "percent" or alike[0].value.kind == "percent":
            yield from _sums(alike, operations)
            yield from _scaled(alike, counts)
        if target.kind in ("percent", "number"):
            yield from _ratios(alike, target)
    yield from _intervals(target, operands)


def _counts_days(operand: Operand, target: Value) -> bool:
    return target.kind == "money" and operand.value.kind == "duration" and (operand.value.figure or 0) >= 2


def _groups(target: Value, operands: Sequence[Operand]) -> Iterator[list[Operand]]:
    """The operands that could add up to `target`. A plain number or a percentage may come from any one kind."""
    if target.kind in ("time", "date"):
        groups = []  # moments do not add up
    elif target.kind not in ("number", "percent"):
        groups = [[operand for operand in operands if comparable(target, operand.value)]]
    else:
        kinds = ("money", "number", "percent", "rating")
        usable = [operand for operand in operands if target.kind == "percent" or not _is_a_score(operand, target)]
        groups = [[operand for operand in usable if operand.value.kind == kind] for kind in kinds]
    return (group for group in groups if group)


def _is_a_score(operand: Operand, target: Value) -> bool:
    """Whether it looks like a rating, which is no part of a year or a count."""
    return operand.value.step == 0.1 and operand.value.amount <= 10 and target.step == 1 and target.amount > 100


def _sums(alike: list[Operand], operations: set[Operation]) -> Iterator[Working]:
    for one, other in combinations(alike, 2):
        high, low = sorted((one, other), key=lambda operand: -operand.value.amount)
        yield Working("difference", high.value.amount - low.value.amount, "{} − {}", (high, low))
    for size in range(2, _MOST_TERMS + 1) if operations & {"sum", "mean"} else ():
        for terms in combinations(alike, size):
            total, added = sum(term.value.amount for term in terms), " + ".join(["{}"] * size)
            yield Working("sum", total, added, terms)
            yield Working("mean", total / size, f"({added}) / {size}", terms)


def _scaled(alike: list[Operand], counts: list[Operand]) -> Iterator[Working]:
    """Values times or over a count, alone or with one more term: tickets for a family, a pass against day tickets."""
    for count in counts:
        n = count.value.amount
        for one in (operand for operand in alike if operand is not count):
            yield Working("product", n * one.value.amount, "{} × {}", (count, one))
            yield Working("quotient", one.value.amount / n, "{} / {}", (one, count))
        for one, other in permutations([operand for operand in alike if operand.value.kind == "money"], 2):
            part, rest = n * one.value.amount, other.value.amount
            yield Working("sum", part + rest, "{} × {} + {}", (count, one, other))
            yield Working("difference", part - rest, "{} × {} − {}", (count, one, other))
            for second in counts[counts.index(count) + 1 :]:
                terms = (count, one, second, other)
                yield Working("sum", part + second.value.amount * rest, "{} × {} + {} × {}", terms)


def _ratios(alike: list[Operand], target: Value) -> Iterator[Working]:
    for one, other in permutations(alike, 2):
        if base := other.value.amount:
            yield Working("percentage", 100 * one.value.amount / base, "{} / {}", (one, other))
            yield Working("percentage", 100 * (one.value.amount - base) / base, "({0} − {1}) / {1}", (one, other))
            if target.kind == "number":
                yield Working("quotient", one.value.amount / base, "{} / {}", (one, other))


def _intervals(target: Value, operands: Sequence[Operand]) -> Iterator[Working]:
    """The time between two dates, years or times of day."""
    if target.kind not in ("duration", "number", "age"):
        return
    for late, early in permutations(operands, 2):
        for amount, seconds in _elapsed(early.value, late.value):
            if amount > 0:
                result = amount if target.kind == "number" else amount * seconds
                yield Working("difference", result, "{} − {}", (late, early))


def _elapsed(early: Value, late: Value) -> Iterator[tuple[float, int]]:
    """The whole units between two moments, with the seconds in that unit."""
    if early.kind == late.kind == "time":
        yield late.amount - early.amount, 60
    elif (first := _day(early)) and (last := _day(late)):
        is_exact = all(value.kind == "date" and value.date_parts[2] for value in (early, late))
        yield last.year - first.year - (is_exact and (last.month, last.day) < (first.month, first.day)), 365 * 86_400
        if is_exact:
            yield (last - first).days, 86_400


def _day(value: Value) -> date | None:
    if value.kind == "number":
        return date(int(value.amount), 1, 1) if 1000 <= value.amount <= 2100 and value.step == 1 else None
    year, month, day = value.date_parts
    try:
        return date(year or 2000, month, day or 1) if value.kind == "date" else None
    except ValueError:
        return None
