"""What each check of a condition is given, and what it gives back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hansel.contracts.report import FindingKind, SnippetSource
from hansel_extractor.local.pages.choice import Selection
from hansel_extractor.local.pages.cover import Need
from hansel_extractor.local.pages.journey import Journey
from hansel_extractor.local.pages.quote import Quote, View
from hansel_extractor.local.pages.visit import Visit
from hansel_extractor.local.state.setting import Setting, SettingKind
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.text.words import content_words
from hansel_extractor.local.values import find_values


class Doubt(NamedTuple):
    """A finding, before its quotes are numbered."""

    kind: FindingKind
    page: int | None
    message: str
    quotes: tuple[Quote, ...] = ()


class Sighting(NamedTuple):
    """Where a page shows something. Offsets are into the passage's plain text."""

    visit: Visit
    view: View
    start: int
    end: int

    @property
    def text(self) -> str:
        return " ".join(self.view.passage.plain[self.start : self.end].split())

    @property
    def quotes(self) -> tuple[Quote, ...]:
        return self.view.quote(self.start, self.end)


@dataclass
class Case:
    """A task and its answer, with the pages that the answer rests on. There is at least one."""

    journey: Journey
    task: Passage
    answer: Passage
    needs: Sequence[Need]
    selection: Selection

    @cached_property
    def visits(self) -> list[Visit]:
        """The evidence pages, the latest first."""
        return [self.journey.visits[page] for page in reversed(self.selection.pages)]

    @property
    def page(self) -> int:
        """The page that a doubt about the whole run is put on."""
        return max(self.selection.lists or self.selection.showing)

    def settings(self, *kinds: SettingKind) -> list[tuple[Visit, Setting]]:
        """The settings in force on the evidence pages and on the page that led to each."""
        leading = [earlier for visit in self.visits if (earlier := self.led_to(visit))]
        return [
            (visit, setting)
            for visit in dict.fromkeys([*self.visits, *leading])
            for setting in self.journey.settings(visit)
            if setting.kind in kinds and setting.in_force
        ]

    def led_to(self, visit: Visit) -> Visit | None:
        """The list from which the agent opened an item's page. A change of sort or filter makes no such page."""
        earlier = (each for each in self.journey.before(visit) if each.address.document != visit.address.document)
        previous = next(earlier, None)
        return previous if previous and previous.address.path != visit.address.path else None

    def views(self, *sources: SnippetSource) -> Iterator[tuple[Visit, View]]:
        return ((visit, view) for visit in self.visits for view in visit.views(*sources))

    @cached_property
    def item(self) -> str | None:
        """The first name in the answer that the task did not give: what the agent picked."""
        names = (need.fact.text for need in self.needs if need.is_key and need.fact.status == "supported")
        return next((name for name in names if _is_name(name)), None)

    def sightings(self, name: str) -> Iterator[Sighting]:
        """Where the evidence pages show `name`, other than in the echo of a search."""
        for visit, view in self.views("text", "extracted"):
            query = self.journey.query(visit)
            echoes = {view.passage.line_at(start) for start, _ in view.passage.find(query)[:3]} if query else set()
            echoes = {line for line in echoes if line[1] - line[0] < len(query or "") + 45}
            for start, end in view.passage.find(name)[:20]:
                if view.passage.line_at(start) not in echoes:
                    yield Sighting(visit, view, start, end)


def _is_name(text: str) -> bool:
    in_values = sum(value.end - value.start for value in find_values(text))
    return in_values < len(text) / 2 and any(len(word) > 2 for word in content_words(text))
