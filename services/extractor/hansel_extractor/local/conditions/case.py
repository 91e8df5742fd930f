"""What each check of a condition is given, and what it gives back."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from hansel.contracts.report import FindingKind, SnippetSource
from hansel.markup import readable
from hansel_extractor.local.claims.claim import Statement
from hansel_extractor.local.claims.layout import statements
from hansel_extractor.local.claims.wrapping import unwrapped
from hansel_extractor.local.conditions.cards import Cards, cards_around
from hansel_extractor.local.pages.choice import Selection
from hansel_extractor.local.pages.journey import Journey
from hansel_extractor.local.pages.needs import NAMES, Need
from hansel_extractor.local.pages.sightings import Sighting, sightings_of
from hansel_extractor.local.state.setting import Setting, SettingKind
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.text.words import content_words, fold
from hansel_extractor.local.visits.quote import Quote, View
from hansel_extractor.local.visits.visit import Visit

_ENTRY = 400
_MOST_ITEMS = 6
_NO_ASSERTION = re.compile(
    r"\b(?:no|not|none|without|unclear|but|however|(?:al)?though|slightly|short of|search\w*|look\w*|filter\w*)\b|n't"
)


class Doubt(NamedTuple):
    """A finding, before its quotes are numbered."""

    kind: FindingKind
    page: int | None
    message: str
    state: tuple[Quote, ...] = ()
    facts: tuple[Quote, ...] = ()
    denies: int | None = None
    """The position at which the answer itself asserts what the pages deny. That claim then fails."""
    is_unmet: bool = False
    """Whether nothing shows the answer to meet a condition, so that an answer which is only a pick has no support."""


class Met(NamedTuple):
    """Words on a page that show a condition to be met."""

    facts: tuple[Quote, ...]


@dataclass
class Case:
    """A task and its answer, with the pages that the answer rests on. There is at least one."""

    journey: Journey
    needs: Sequence[Need]
    selection: Selection

    @property
    def task(self) -> Passage:
        return self.journey.task

    @property
    def answer(self) -> Passage:
        return self.journey.answer

    @cached_property
    def visits(self) -> list[Visit]:
        """The evidence pages, the latest first."""
        return [self.journey.visits[page] for page in reversed(self.selection.pages)]

    @cached_property
    def statements(self) -> list[Statement]:
        """The answer's sentences and list items."""
        return list(statements(self.answer.raw))

    def statement_at(self, position: int) -> Statement | None:
        """The sentence or list item that holds this position of the answer."""
        at = bisect_right(self.statements, position, key=lambda each: self.answer.position_of(each.end))
        return self.statements[at] if at < len(self.statements) else None

    def asserts_at(self, position: int) -> bool:
        """Whether the sentence there says how things are, and not what was sought or could not be had."""
        statement = self.statement_at(position)
        return statement is not None and not _NO_ASSERTION.search(fold(statement.text))

    def asserting(self, stems: Iterable[str]) -> int | None:
        """Where the answer first asserts something with all these words."""
        wanted = set(stems)
        saying = (each for each in self.statements if wanted.issubset(content_words(each.text)))
        return next(filter(self.asserts_at, (self.answer.position_of(each.start) for each in saying)), None)

    @property
    def page(self) -> int:
        """The page that a doubt about the whole run is put on."""
        return max(self.selection.lists or self.selection.showing)

    @property
    def has_text(self) -> bool:
        """Whether the log holds the pages' own words. Without them, that nothing shows a condition means nothing."""
        return any(self.views("text"))

    def settings(self, *kinds: SettingKind) -> list[tuple[Visit, Setting]]:
        """The settings in force on the evidence pages and on the page that led to each."""
        leading = [earlier for visit in self.visits if (earlier := self.journey.led_to(visit))]
        return [
            (visit, setting)
            for visit in dict.fromkeys([*self.visits, *leading])
            for setting in self.journey.settings(visit)
            if setting.kind in kinds and setting.in_force
        ]

    def is_list(self, visit: Visit) -> bool:
        """Whether a page was set to show results."""
        return bool(self.journey.query(visit)) or any(each.kind == "sort" for each in self.journey.settings(visit))

    def views(self, *sources: SnippetSource) -> Iterator[tuple[Visit, View]]:
        return ((visit, view) for visit in self.visits for view in visit.views(*sources))

    @cached_property
    def items(self) -> list[str]:
        """What the agent picked: the first name that the task did not give, or each if the answer only lists names."""
        is_a_list = len(self._names) > 2 and all(need.fact.kind in NAMES for need in self.needs if need.is_key)
        return self._names[: _MOST_ITEMS if self.is_bare or is_a_list else 1]

    @property
    def is_bare(self) -> bool:
        """Whether the answer is only names."""
        return sum(map(len, self._names)) > 0.8 * len(readable(unwrapped(self.answer.raw).text))

    @cached_property
    def _names(self) -> list[str]:
        facts = (need.fact for need in self.needs if need.is_key and need.fact.status == "supported")
        return list(dict.fromkeys(fact.text for fact in facts if fact.kind in NAMES))

    @property
    def item(self) -> str | None:
        return next(iter(self.items), None)

    @cached_property
    def cards(self) -> list[Cards]:
        """Each view of a list that has the item, as its own card and those of the others."""
        return [cards for visit in self.visits for cards in self.cards_on(visit)]

    def cards_on(self, visit: Visit) -> Iterator[Cards]:
        for view, names in groupby(sightings_of(self.item or "", visit, self.journey), key=lambda each: each.view):
            if view.passage.source == "text" and (cards := cards_around(list(names))):
                yield cards

    def item_words(self, lines: int) -> set[str]:
        """The stems in the item's name and in the lines after it."""
        entries = (each.view.passage.plain[each.start : each.end + _ENTRY] for each in self.sightings(self.item or ""))
        return set(content_words("\n".join({line for entry in entries for line in entry.split("\n")[:lines]})))

    def sightings_by_view(self, name: str | None) -> dict[View, list[Sighting]]:
        return {view: list(found) for view, found in groupby(self.sightings(name or ""), key=lambda each: each.view)}

    def sightings(self, name: str) -> Iterator[Sighting]:
        """Where the evidence pages show `name`, other than in the echo of a search."""
        return (sighting for visit in self.visits for sighting in sightings_of(name, visit, self.journey))
