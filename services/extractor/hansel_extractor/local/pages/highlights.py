"""Decides what to quote for each fact, now that the evidence pages are known."""

from collections.abc import Sequence
from typing import NamedTuple

from hansel_extractor.local.pages.choice import Selection
from hansel_extractor.local.pages.cover import Need
from hansel_extractor.local.pages.excerpts import excerpt, sentence_at
from hansel_extractor.local.pages.journey import Journey
from hansel_extractor.local.pages.quote import Quote
from hansel_extractor.local.pages.sightings import Sighting, sightings_of
from hansel_extractor.local.support.result import Place
from hansel_extractor.local.text.words import words

_BUDGET = 1400
"""Characters of quotes in a report. Past it, only a claim that has no quote yet gets one."""
_FIRMLY_TIED = 0.5


class Highlight(NamedTuple):
    """What is quoted for one fact."""

    need: Need
    page: int
    quotes: tuple[Quote, ...]


def highlights_of(needs: Sequence[Need], selection: Selection, journey: Journey) -> list[Highlight]:
    """Contradictions come first and background last, should the budget run out."""
    pages = selection.pages
    highlights = []
    quoted: set[Quote] = set()
    cited: set[int] = set()
    spent = 0
    for need in sorted(needs, key=lambda need: (need.fact.status != "contradicted", not need.is_key)):
        place = need.place_among(selection.showing) or need.place_among(pages)
        if place is None:
            continue
        quotes = (
            _news(need, place, journey) if need.is_key or need.claim not in cited else _background(need, place, journey)
        )
        fresh = [quote for quote in quotes if quote not in quoted]
        is_owed = need.is_key and (need.claim not in cited or need.fact.status != "supported")
        if quotes and (spent < _BUDGET or is_owed or not fresh):
            highlights.append(Highlight(need, journey.visit_at(place.step).number, quotes))
            spent += sum(quote.end - quote.start for quote in fresh)
            quoted.update(fresh)
            cited.add(need.claim)
    return highlights


def _news(need: Need, place: Place, journey: Journey) -> tuple[Quote, ...]:
    """The place itself, unless it only repeats the agent's search and the results name the thing too."""
    if place.source != "url":
        view, visit = journey.view(place.step, place.source), journey.visit_at(place.step)
        position = view.passage.position_of(place.start)
        if Sighting(visit, view, position, position).is_echo(journey):
            for sighting in sightings_of(need.fact.text, visit, journey):
                return sentence_at(sighting.view, sighting.start, sighting.end)
    return excerpt(place, journey)


def _background(need: Need, place: Place, journey: Journey) -> tuple[Quote, ...]:
    """What the task already named is worth quoting where it heads an entry or a page, and not in passing."""
    if not need.fact.given:
        return excerpt(place, journey)
    name = words(need.fact.text)
    if any(word.isdecimal() for word in name[:1]):
        return excerpt(place, journey) if place.strength >= _FIRMLY_TIED else ()
    if "".join(name) not in journey.site_names:
        for sighting in sightings_of(need.fact.text, journey.visit_at(place.step), journey):
            start, end = sighting.view.passage.line_at(sighting.start)
            if 2 * (sighting.end - sighting.start) >= end - start:
                return sighting.view.quote(start, max(end, sighting.end))
    return ()
