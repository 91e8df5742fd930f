"""Decides what to quote for each fact, now that the evidence pages are known."""

from collections import defaultdict
from collections.abc import Sequence

from hansel_extractor.local.pages.choice import Selection
from hansel_extractor.local.pages.cover import Need
from hansel_extractor.local.pages.excerpts import excerpt
from hansel_extractor.local.pages.journey import Journey
from hansel_extractor.local.pages.quote import Quote


class Highlights:
    """The quotes for the facts of one answer."""

    def __init__(self, needs: Sequence[Need], selection: Selection, journey: Journey) -> None:
        self._by_page: defaultdict[int, list[tuple[Need, tuple[Quote, ...]]]] = defaultdict(list)
        self._by_claim: defaultdict[int, list[Quote]] = defaultdict(list)
        self.quotes: list[Quote] = []
        pages = selection.pages
        for need in needs:
            if place := need.place_among(selection.showing) or need.place_among(pages):
                quotes = excerpt(place, journey)
                self._by_page[journey.visit_at(place.step).number].append((need, quotes))
                self._by_claim[need.claim] += quotes
                self.quotes += quotes
        for link in (*selection.lists.values(), *selection.links.values()):
            self.quotes += link.quotes

    def of_claim(self, number: int) -> list[Quote]:
        return self._by_claim[number]

    def needs_on(self, page: int) -> list[Need]:
        return [need for need, _ in self._by_page[page]]

    def second_hand(self) -> dict[int, list[tuple[Need, tuple[Quote, ...]]]]:
        found = {
            page: [(n, q) for n, q in needs if not n.fact.given and all(p.source == "extracted" for p in n.fact.places)]
            for page, needs in sorted(self._by_page.items())
        }
        return {page: needs for page, needs in found.items() if needs}
