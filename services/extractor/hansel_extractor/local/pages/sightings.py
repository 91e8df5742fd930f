"""Finds where a page shows a name."""

from collections.abc import Iterator
from typing import NamedTuple

from hansel_extractor.local.pages.journey import Journey
from hansel_extractor.local.pages.quote import Quote, View
from hansel_extractor.local.pages.visit import Visit
from hansel_extractor.local.text.words import words

_MOST_SIGHTINGS = 20
_ABOUT_THE_SEARCH = frozenset({"search", "result", "results", "query", "input", "field"})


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

    def is_echo(self, journey: Journey) -> bool:
        """Whether the page only repeats what the agent searched for."""
        query = words(journey.query(self.visit) or "")
        line = words(self.view.passage.plain[slice(*self.view.passage.line_at(self.start))])
        if not query or " ".join(query) not in " ".join(line):
            return False
        return line == query or not _ABOUT_THE_SEARCH.isdisjoint(line)


def sightings_of(name: str, visit: Visit, journey: Journey) -> Iterator[Sighting]:
    """Where the page shows `name`, other than in the echo of a search."""
    for view in visit.views("text", "extracted"):
        for span in view.passage.find(name)[:_MOST_SIGHTINGS]:
            if not (sighting := Sighting(visit, view, *span)).is_echo(journey):
                yield sighting
