"""Sees where a page itself calls something the cheapest or the latest."""

from collections.abc import Iterator, Sequence

from hansel_extractor.local.pages.journey import Journey
from hansel_extractor.local.pages.needs import Need
from hansel_extractor.local.pages.sightings import Sighting
from hansel_extractor.local.state.orders import superlatives
from hansel_extractor.local.text.words import fold
from hansel_extractor.local.visits.visit import Visit

_BESIDE = 30
_LONGEST_BADGE = 40
"""On a longer line, the word is part of a sentence or a headline."""


def badges_on(visit: Visit, needs: Sequence[Need], journey: Journey) -> Iterator[Sighting]:
    """The badges for the order that the task asks for, that stand beside a fact of the answer."""
    order = journey.ranking and journey.ranking.order
    query = fold(journey.query(visit) or "")
    for need in needs:
        place = need.places.get(visit.number)
        if not need.is_key or place is None or place.source != "text":
            continue
        view = journey.view(place.step, "text")
        passage = view.passage
        for start, end in passage.find(passage.raw[place.start : place.end])[:5]:
            for named, low, high in superlatives(passage.folded, max(0, start - _BESIDE), end + _BESIDE):
                line_start, line_end = passage.line_at(low)
                badge = Sighting(visit, view, low, high)
                is_short = line_end - line_start <= _LONGEST_BADGE + (end - start) * (line_start <= start < line_end)
                if named == order and is_short and not start <= low < end and passage.folded[low:high] not in query:
                    yield badge
