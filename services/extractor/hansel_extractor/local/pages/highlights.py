"""Decides what to quote for each fact, now that the evidence pages are known."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from hansel_extractor.local.pages.choice import Selection
from hansel_extractor.local.pages.excerpts import excerpt, sentence_at
from hansel_extractor.local.pages.gist import gist_of
from hansel_extractor.local.pages.journey import Journey
from hansel_extractor.local.pages.needs import Need
from hansel_extractor.local.pages.quote import Quote
from hansel_extractor.local.pages.sightings import Sighting, sightings_of
from hansel_extractor.local.support.result import CheckedClaim, Place

_BUDGET = 1400
"""Characters of quotes in a report. Past it, only a claim that has no quote yet gets one."""
_FIRMLY_TIED = 0.5
_SAME_ENTRY = 500


class Highlight(NamedTuple):
    """What is quoted for one fact."""

    need: Need
    page: int
    quotes: tuple[Quote, ...]


class Highlights:
    """The quotes for one answer."""

    def __init__(
        self, claims: Sequence[CheckedClaim], needs: Sequence[Need], selection: Selection, journey: Journey
    ) -> None:
        self.facts: list[Highlight] = []
        self.by_claim: defaultdict[int, list[Quote]] = defaultdict(list)
        self._journey = journey
        self._quoted: set[Quote] = set()
        self._spent = 0
        pages = selection.pages
        for need in sorted(needs, key=_urgency):
            searched = [selection.searches[need.fact.text]] if need.fact.text in selection.searches else []
            place = need.place_among(searched) or need.place_among(selection.showing) or need.place_among(pages)
            if place and (quotes := self._quotes_for(need, place)):
                is_owed = need.is_key and (not self.by_claim[need.claim] or need.fact.status != "supported")
                if self._take(need.claim, quotes, is_owed=is_owed):
                    self.facts.append(Highlight(need, journey.visit_at(place.step).number, quotes))
        in_the_answer = {need: number for number, need in enumerate(needs)}
        self.facts.sort(key=lambda highlight: in_the_answer[highlight.need])
        for number, claim in enumerate(claims):
            if claim.status == "supported" and self._spent < _BUDGET:
                self._take(number, gist_of(claim.text, self.by_claim[number], journey), is_owed=False)

    def _take(self, claim: int, quotes: tuple[Quote, ...], *, is_owed: bool) -> bool:
        cost = sum(quote.end - quote.start for quote in quotes if quote not in self._quoted)
        if cost and self._spent >= _BUDGET and not is_owed:
            return False
        self._spent += cost
        self._quoted.update(quotes)
        self.by_claim[claim] += quotes
        return True

    def _quotes_for(self, need: Need, place: Place) -> tuple[Quote, ...]:
        fact, journey = need.fact, self._journey
        is_background = not need.is_key and (fact.given or need.is_site) and bool(self.by_claim[need.claim])
        if fact.kind == "value" or fact.status != "supported" or place.source == "url":
            is_stray = is_background and (place.strength < _FIRMLY_TIED or place.source == "url")
            return () if is_stray else excerpt(place, journey, labelled=fact.kind == "value")
        sightings = list(sightings_of(fact.text, journey.visit_at(place.step), journey))
        if is_background:
            sightings = [] if need.is_site else [sighting for sighting in sightings if _heads_its_line(sighting)]
        best = self._beside_its_claim(need.claim, sightings)
        if best is None and (is_background or _is_echo(place, journey)):
            best = next(iter(sightings), None)
        if best:
            return sentence_at(best.view, best.start, best.end)
        return () if is_background else excerpt(place, journey, labelled=fact.kind == "name")

    def _beside_its_claim(self, claim: int, sightings: list[Sighting]) -> Sighting | None:
        """A name may be all over a page. The mention that matters is the one beside the claim's values."""
        distances = [
            (max(0, quote.start - own.end, own.start - quote.end), number)
            for number, sighting in enumerate(sightings)
            for own in sighting.quotes[:1]
            for quote in self.by_claim[claim][:10]
            if quote[:2] == own[:2]
        ]
        distance, number = min(distances, default=(_SAME_ENTRY, 0))
        return sightings[number] if distance < _SAME_ENTRY else None


def _urgency(need: Need) -> tuple[bool, ...]:
    """Contradictions first and background last, should the budget run out."""
    return need.fact.status != "contradicted", not need.is_key, need.fact.kind != "value"


def _heads_its_line(sighting: Sighting) -> bool:
    """What the task already named is worth quoting where it heads an entry or a page, and not in passing."""
    start, end = sighting.view.passage.line_at(sighting.start)
    return " " in sighting.text and sighting.end - sighting.start >= 0.6 * (end - start)


def _is_echo(place: Place, journey: Journey) -> bool:
    view = journey.view(place.step, place.source)
    position = view.passage.position_of(place.start)
    return Sighting(journey.visit_at(place.step), view, position, position).is_echo(journey)
