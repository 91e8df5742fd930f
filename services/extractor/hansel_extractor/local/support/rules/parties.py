"""Works out what the people in a task would pay, for an answer that gives only the total or the saving."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, product
from math import isclose
from typing import NamedTuple

from hansel_extractor.local.claims import Claim, Fact
from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.rules.ruling import Ruling, shown_input
from hansel_extractor.local.support.search.mention import Mention
from hansel_extractor.local.support.tying.ties import Tie
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.values import find_values

_SOME = r"\b(\d{1,2}|an?|one|two|three|four|five|six|my|our)"
_ADULTS = re.compile(rf"{_SOME} adults?\b")
_SENIORS = re.compile(rf"{_SOME} seniors?\b")
_CARS = re.compile(rf"{_SOME} (?:car|vehicle)s?\b")
_CHILDREN = re.compile(rf"{_SOME} (?:kids?|child(?:ren)?)\b")
_AGES = re.compile(r"\bage[sd]? (\d\d?(?:(?:,| and|, and) \d\d?)*+)|\b(\d\d?)[ -]years?[ -]old")
_TIMES = re.compile(rf"{_SOME} (?:round[ -]trips|times|visits|trips|days|[a-z]{{3,6}}days)\b")
_AGE_BAND = re.compile(r"(?<![$€£.\d])(\d\d?) ?(?:-|–|to) ?(\d\d?)\b|\bunder (\d\d?)\b(?! mo)|(\d\d?) (?:and|&) under")
_LABELS = {
    "adult": re.compile(r"adult|general admission"),
    "senior": re.compile(r"senior"),
    "car": re.compile(r"\b(?:cars?|vehicles?|parking)\b"),
    "child": re.compile(r"child|\bkids?\b|youth|junior"),
    "pass": re.compile(r"member|\bpass\b|\bcard\b|annual|season|family"),
}
_FOR_WHOM = re.compile(r" (?:for|per) [^$€£,;\n]{1,40}?(?=[,;.\n]| and [$€£]|\Z)")
_ASKS_FOR_A_SAVING = re.compile(r"\bsav(?:e|ed|ing)")
_ROUND_TRIP = re.compile(r"round[ -]trip")
_ONE_WAY = re.compile(r"\b(?:one|each)[ -]way")
_SIGN = re.compile("[$€£]")
_EARLIER_PRICE = re.compile(r"[$€£][\d.]++[,;] ")
_LABEL_REACH = 80
_MOST_PRICES = 4
_MOST_WORKINGS = 200
"""More would give almost any total by chance."""


class _Price(NamedTuple):
    amount: float
    label: str
    mention: Mention


class _Group(NamedTuple):
    """People who pay alike, and the prices that pages have for them. One that may go free has None among them."""

    size: int
    prices: Sequence[_Price | None]


class _Bill(NamedTuple):
    """What the party pays, so many times, less the pass that this is compared with."""

    times: int
    paid: list[tuple[int, _Price]]
    against: _Price | None

    @property
    def total(self) -> float:
        spent = self.times * sum(size * price.amount for size, price in self.paid)
        return spent - (self.against.amount if self.against else 0)

    @property
    def inputs(self) -> list[Ruling]:
        return _inputs([*(price for _, price in self.paid), *filter(None, [self.against])])

    def __str__(self) -> str:
        each = " + ".join(f"{size} × {price.mention.text}".removeprefix("1 × ") for size, price in self.paid)
        spent = each if self.times == 1 else f"{self.times} × ({each})" if " " in each else f"{self.times} × {each}"
        return f"{spent} − {self.against.mention.text}" if self.against else spent


def party_price(fact: Fact, claim: Claim, case: Case) -> Ruling | None:
    """The working, if the prices that pages label for each of the task's people give `fact`, or else what they give."""
    assert fact.value is not None
    task, amount = case.task.folded, fact.value.amount
    if fact.value.kind not in ("money", "number") or len(claim.new_facts) > 1 or "how much" not in task:
        return None
    prices = [price for passage in case.witness.passages for price in _prices(passage, case)]
    passes = _labelled("pass", prices, most=2 * _MOST_PRICES) if _ASKS_FOR_A_SAVING.search(task) else None
    bill = min(_bills(task, prices, passes), key=lambda bill: abs(bill.total - amount), default=None)
    if bill and isclose(bill.total, amount, abs_tol=0.005):
        return Ruling(fact, "derived", note=f"{bill} = {fact.text}.", inputs=bill.inputs)
    if not claim.is_bare or not (bill or passes):
        return None
    given = f": they give {bill} = {round(bill.total, 2):g}" if bill else ""
    note = f"No page has {fact.text}, and it does not follow from the prices shown{given}."
    return Ruling(fact, "unsupported", note=note, inputs=bill.inputs if bill else _inputs((passes or [])[-1:]))


def _bills(task: str, prices: list[_Price], passes: list[_Price] | None) -> Iterator[_Bill]:
    """The ways to price the party. All its people's prices must come from one text."""
    groups = _groups(task, prices)
    choices = islice(product(*(group.prices for group in groups)), _MOST_WORKINGS)
    ways = product(_times(task, prices), choices, [None] if passes is None else passes)
    for times, choice, against in islice(ways, _MOST_WORKINGS):
        paid = [(group.size, price) for group, price in zip(groups, choice, strict=True) if price]
        if len({price.mention.passage for _, price in paid if not _LABELS["car"].search(price.label)}) == 1:
            yield _Bill(times, paid, against)


def _inputs(prices: list[_Price]) -> list[Ruling]:
    return [shown_input(Tie(price.mention, label=1, subject=1)) for price in dict.fromkeys(prices)]


def _prices(passage: Passage, case: Case) -> Iterator[_Price]:
    for mention in case.witness.values(passage, lambda value: value.kind == "money"):
        assert mention.value is not None
        yield _Price(mention.value.amount, _label_of(mention), mention)


def _label_of(price: Mention) -> str:
    """The words after a price that say whom it is for, or else those before it in its row or in a heading above."""
    passage, folded = price.passage, price.passage.folded
    if (after := _FOR_WHOM.match(folded, price.end)) and _is_labelled(after[0]):
        return after[0]
    start = passage.line_at(price.start, _LABEL_REACH)[0]
    above = passage.line_at(max(0, start - 1), _LABEL_REACH)[0]
    if not _is_labelled(folded[start : price.start]) and not _SIGN.search(folded, above, start):
        start = above
    return _EARLIER_PRICE.split(folded[start : price.start])[-1]


def _is_labelled(text: str) -> bool:
    return any(label.search(text) for label in _LABELS.values())


def _groups(task: str, prices: list[_Price]) -> list[_Group]:
    """The task's party. One that names nobody is one adult."""
    ages = [int(age) for found in _AGES.finditer(task) for age in re.findall(r"\d+", found[0])][:_MOST_PRICES]
    sizes = {"adult": _count(_ADULTS, task), "senior": _count(_SENIORS, task)}
    sizes["child"] = 0 if ages else _count(_CHILDREN, task)
    sizes["adult"] = sizes["adult"] or int(not (ages or any(sizes.values())))
    sizes["car"] = _count(_CARS, task) or int("parking" in task)
    groups = [_Group(size, _labelled(who, prices)) for who, size in sizes.items() if size]
    return [*groups, *(_Group(ages.count(age), _for_age(age, prices)) for age in dict.fromkeys(ages))]


def _labelled(who: str, prices: list[_Price], most: int = _MOST_PRICES) -> list[_Price]:
    by_amount = {price.amount: price for price in prices if _LABELS[who].search(price.label)}
    return list(by_amount.values())[-most:]


def _for_age(age: int, prices: list[_Price]) -> Sequence[_Price | None]:
    """The prices whose band has this age, or the children's if they have none. Else a small child is free."""
    bands = {price: _AGE_BAND.search(price.label) for price in prices if _is_labelled(price.label)}
    fitting = [price for price, band in bands.items() if band and _is_within(age, band)]
    if not any(band and _LABELS["child"].search(price.label) for price, band in bands.items()):
        fitting += _labelled("child", prices)
    if not fitting:
        return [None] if age < 6 else _labelled("adult", prices)
    return [*{price.amount: price for price in fitting}.values()][-_MOST_PRICES:]


def _is_within(age: int, band: re.Match[str]) -> bool:
    low, high, under, up_to = band.groups()
    return int(low) <= age <= int(high) if low else age < int(under) if under else age <= int(up_to)


def _count(pattern: re.Pattern[str], task: str) -> int:
    return sum(_number(found[1]) for found in pattern.finditer(task))


def _number(word: str) -> int:
    return next((int(value.amount) for value in find_values(word)), 1)


def _times(task: str, prices: list[_Price]) -> list[int]:
    """How often the party pays. A fare for a round trip may be given for each way."""
    found = _TIMES.search(task)
    times = _number(found[1]) if found else 1
    pages = {price.mention.passage for price in prices} if _ROUND_TRIP.search(task) else set()
    one_way = [page for page in pages if _ONE_WAY.search(page.folded)]
    if not one_way:
        return [times]
    return [times, 2 * times] if any(_ROUND_TRIP.search(page.folded) for page in one_way) else [2 * times]
