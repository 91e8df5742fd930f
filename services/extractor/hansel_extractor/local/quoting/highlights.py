"""Quotes each fact from the evidence pages, within a budget."""

from collections.abc import Sequence
from typing import NamedTuple

from hansel_extractor.local.pages.choice import Selection
from hansel_extractor.local.pages.journey import Journey
from hansel_extractor.local.pages.needs import Need
from hansel_extractor.local.quoting.mentions import Mentions
from hansel_extractor.local.support.result import CheckedClaim
from hansel_extractor.local.visits.quote import Quote

_BUDGET = 1400
"""Characters of quotes in a report. Past it, a key fact is quoted only if its claim cannot do without it."""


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
        self.by_claim: list[list[Quote]] = [[] for _ in claims]
        self._quoted: set[Quote] = set()
        self._spent = 0
        mentions = [Mentions(claim.text, taken, journey) for claim, taken in zip(claims, self.by_claim, strict=True)]
        found = {}
        for need in sorted(needs, key=_urgency):
            is_decisive = claims[need.claim].status in ("contradicted", "derived") or not self.by_claim[need.claim]
            place = selection.place_of(need)
            quotes = mentions[need.claim].of(need, place) if place else ()
            if quotes and self._take(need.claim, quotes, is_owed=need.is_key and is_decisive):
                found[need] = Highlight(need, journey.visit_at(quotes[0].step).number, quotes)
        self.facts = [found[need] for need in needs if need in found]
        """In the order of the answer."""
        for need, page, quotes in self.facts:
            if need.is_key and self._spent < _BUDGET / 2:
                self._take(need.claim, mentions[need.claim].fuller(need.fact, journey.visits[page], quotes))

    def _take(self, claim: int, quotes: tuple[Quote, ...], *, is_owed: bool = False) -> bool:
        cost = sum(quote.end - quote.start for quote in quotes if quote not in self._quoted)
        if cost and self._spent >= _BUDGET and not is_owed:
            return False
        self._spent += cost
        self._quoted.update(quotes)
        self.by_claim[claim] += quotes
        return True


def _urgency(need: Need) -> tuple[bool, bool, bool, float]:
    """Contradictions first and background last, should the budget run out. The firmest value anchors its claim."""
    return need.fact.status != "contradicted", not need.is_key, need.fact.kind != "value", -need.fact.places[0].strength
