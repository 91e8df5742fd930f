"""Reads a list of results as entries, by taking the agent's pick as the pattern for the rest."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hansel.markup import Span
from hansel_extractor.local.conditions.cards import cards_around
from hansel_extractor.local.conditions.case import Case
from hansel_extractor.local.conditions.measures import is_counted, values_of, words_of
from hansel_extractor.local.pages.sightings import Sighting
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.values import Value, comparable, likeness, same_value
from hansel_extractor.local.visits.quote import Quote, View
from hansel_extractor.local.visits.visit import Visit
from hansel_extractor.local.wording import quoted

_MORE_RESULTS = re.compile(
    r"(?i)\b(?:(?:show|load|view|see) more|next|pixels below|of (?:over |about )?\d\d|\d\d\+? (?:results|\w+ found))\b"
)
_ENTRY = 400
"""How far from its name an entry's value may stand."""


class Entry(NamedTuple):
    """One result: its value, and where its text starts and ends."""

    value: Value
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Listing:
    """The entries of one view that have a value of one measure."""

    visit: Visit
    view: View
    picked: Entry
    others: list[Entry]
    lines_above: int
    """How many lines above its value the pick's name stands."""

    @property
    def is_whole(self) -> bool:
        """Whether the view holds the entire list, so that its order does not matter."""
        return len(self.others) > 1 and not _MORE_RESULTS.search(self.view.passage.raw)

    def is_like_the_pick(self, entry: Entry) -> bool:
        """Whether a value is set like the pick's, and so is for a like thing: "$540 a month" is unlike "$25 a key"."""
        return self._form(entry) == self._form(self.picked)

    def _form(self, entry: Entry) -> tuple[bool, list[str]]:
        passage, value = self.view.passage, entry.value
        start, end = passage.line_at(value.start)
        is_worded = value.kind in ("money", "duration", "length")
        return start == value.start, passage.folded[value.end : end].split()[:is_worded]

    def text_of(self, entry: Entry) -> str:
        return self.view.passage.plain[entry.start : entry.end]

    def value_of(self, entry: Entry) -> str:
        return words_of(entry.value, self.view.passage)

    @property
    def is_named(self) -> bool:
        """Whether the pick's name stands so close to its value that the others' names will too."""
        return self.lines_above == 1

    def name_of(self, entry: Entry) -> str:
        return quoted(self.text_of(entry).partition("\n")[0]) if self.is_named else ""

    def quotes_of(self, entry: Entry) -> tuple[Quote, ...]:
        name = self.view.quote_line(entry.start) if self.is_named else ()
        return (*name, *self.view.quote_line(entry.value.start, 60))


def listing_of(case: Case, measure: str) -> Listing | None:
    """The longest list on an evidence page in which the answer's item has a value of this measure."""
    stated = list(values_of(measure, case.answer))
    names = case.sightings_by_view(case.item)
    listings = []
    for visit, view in case.views("text"):
        values = _without_repeats(list(values_of(measure, view.passage)))
        is_labelled = any(same_value(claimed, value) for claimed in stated for value in values)
        if is_counted(measure) and not is_labelled and (unlabelled := _unlabelled(stated, names.get(view, []))):
            listings.append(_entries(visit, view, *unlabelled))
        elif found := _pick(values, stated, names.get(view, [])):
            listings.append(_entries(visit, view, values, *found))
    return max(listings, key=lambda listing: len(listing.others), default=None)


def listings_around(stated: Value, case: Case) -> Iterator[Listing]:
    """The lists on the evidence pages that hold a value of the answer."""
    for visit, view in case.views("text"):
        values = _without_repeats(list(values_of(stated.kind, view.passage)))
        if found := _pick(values, [stated], []):
            yield _entries(visit, view, values, *found)


def _unlabelled(stated: list[Value], names: list[Sighting]) -> tuple[list[Value], Value, int] | None:
    """A list may mark a count with only an icon. The answer's own figure then tells which of each card's it is."""
    cards = cards_around(names) if names and stated else None
    if cards is None:
        return None
    passage = cards.passage

    def counts(card: Span) -> list[Value]:
        return [value for value in passage.values_between(*card) if _is_a_cell(value, passage)]

    own = counts((cards.name.end, cards.own[0][1]))
    place = next((n for n, value in enumerate(own) if likeness(stated[0], value) or likeness(value, stated[0])), None)
    if place is None:
        return None
    others = [value for card in cards.others for value in counts(card)[place : place + 1]]
    return sorted([own[place], *others], key=lambda value: value.start), own[place], cards.name.start


def _is_a_cell(value: Value, passage: Passage) -> bool:
    return value.kind == "number" and passage.plain.endswith(("\n", "• ", "· "), 0, value.start)


def _without_repeats(values: list[Value]) -> list[Value]:
    """Pages often print a price twice, once for screen readers."""
    return [
        value
        for before, value in zip([None, *values], values, strict=False)
        if before is None or before.amount != value.amount or value.start - before.end > 15
    ]


def _pick(values: list[Value], stated: list[Value], names: list[Sighting]) -> tuple[Value, int] | None:
    """The value of the answer's item, and where that item's entry starts."""
    candidates = [value for value in values if any(same_value(claimed, value) for claimed in stated)] or values
    for name in names:
        following = bisect_right(candidates, name.start, key=lambda value: value.start)
        if following < len(candidates) and candidates[following].start - name.end <= _ENTRY:
            return candidates[following], name.start
    return (candidates[0], candidates[0].start) if candidates is not values else None


def _entries(visit: Visit, view: View, values: list[Value], picked: Value, name_start: int) -> Listing:
    passage = view.passage
    lines = passage.lines_between(name_start, picked.start)
    values = [value for value in values if comparable(picked, value)]
    starts = [_lines_above(passage, value.start, lines) for value in values]
    ends = [*starts[1:], len(passage.plain)]
    entries = [
        Entry(value, start, max(value.end, min(end, value.end + _ENTRY)))
        for value, start, end in zip(values, starts, ends, strict=True)
    ]
    own = next(entry for entry in entries if entry.value is picked)
    return Listing(visit, view, own, [entry for entry in entries if entry is not own], lines)


def _lines_above(passage: Passage, position: int, lines: int) -> int:
    start = passage.line_at(position)[0]
    for _ in range(lines):
        start = passage.line_at(max(0, start - 1))[0]
    return start
