"""Finds where a page shows a name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hansel.markup import Span
from hansel_extractor.local.pages.journey import Journey
from hansel_extractor.local.support.search.echoes import find_echoes
from hansel_extractor.local.text.words import stems
from hansel_extractor.local.visits.quote import Quote, View
from hansel_extractor.local.visits.visit import Visit

_URL_SO_FAR = re.compile(r"(?:://|\w\.\.\.|^\.\.\.)\S*+\Z", re.MULTILINE)
_MOST_SIGHTINGS = 20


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


def sightings_of(name: str, visit: Visit, journey: Journey) -> Iterator[Sighting]:
    """Where the page shows `name`, other than in a URL or the echo of a search."""
    wanted, query = stems(name), journey.query(visit)
    for view in visit.views("text", "extracted"):
        spans = view.passage.spans_of_stems(wanted)[:_MOST_SIGHTINGS]
        echoes = _echoes(tuple(stems(query)), wanted, view) if spans and query else []
        for start, end in spans:
            is_an_echo = any(low <= start and end <= high for low, high in echoes)
            if not is_an_echo and not _is_in_a_url(view.passage.plain, start):
                yield Sighting(visit, view, start, end)


def _is_in_a_url(text: str, position: int) -> bool:
    return not text[position - 1 : position].isspace() and bool(
        _URL_SO_FAR.search(text, max(0, position - 120), position)
    )


def _echoes(query: tuple[str, ...], name: list[str], view: View) -> list[Span]:
    """A result may bear the very name that was searched for, but hardly the name and the further keywords."""
    passage = view.passage
    if len(query) <= len(name) + 1:
        return find_echoes(passage, [query], is_search=True)
    return passage.spans_of_stems(query)[:_MOST_SIGHTINGS]
