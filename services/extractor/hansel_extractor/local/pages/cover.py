"""Finds the fewest pages that show every fact of the answer."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from hansel_extractor.local.pages.journey import Journey
from hansel_extractor.local.support.result import CheckedClaim, CheckedFact, Place
from hansel_extractor.local.text.words import fold

_TRUST = {"text": 1.0, "extracted": 0.85, "title": 0.8, "url": 0.5}
_BACKGROUND = 0.25
"""What a fact counts for when it cannot call for a page of its own."""
_AS_GOOD = 0.85
"""A later page with this share of the best score is an equal visit, and wins."""


@dataclass(frozen=True, slots=True)
class Need:
    """A fact, and the best place to see it on each page that shows it."""

    claim: int
    fact: CheckedFact
    places: dict[int, Place]
    is_key: bool
    """Whether it is news in a claim that the verdict depends on."""
    is_site: bool
    """Whether it only names a site that the agent visited."""

    def place_among(self, pages: Collection[int]) -> Place | None:
        return max((self.places[page] for page in pages if page in self.places), key=_preference, default=None)


def needs_of(claims: Sequence[CheckedClaim], journey: Journey) -> list[Need]:
    """The facts that some page shows or contradicts."""
    needs = []
    for number, claim in enumerate(claims):
        for fact in claim.facts:
            places = {journey.visit_at(place.step).number: place for place in sorted(fact.places, key=_preference)}
            readable = {page: place for page, place in places.items() if not journey.obstacle(journey.visits[page])}
            is_site = _names_a_site(fact, journey)
            is_news = fact.status == "contradicted" or not (fact.given or is_site)
            if places:
                needs.append(Need(number, fact, readable or places, claim.key and is_news, is_site))
    return needs


def _names_a_site(fact: CheckedFact, journey: Journey) -> bool:
    name = fold(fact.text).replace(" ", "").partition(".")[0]
    return fact.kind == "url" or (fact.kind == "name" and name in journey.site_names)


def smallest_cover(needs: Sequence[Need], journey: Journey, given: Collection[int] = ()) -> set[int]:
    """The `given` pages, and a greedy cover of the key facts that they lack, without any page that proves needless."""
    key = [need for need in needs if need.is_key]
    background = _scores((need for need in needs if not need.is_key), _BACKGROUND)
    cover = set(given)
    while uncovered := [need for need in key if cover.isdisjoint(need.places)]:
        scores = _scores(uncovered, 1)
        cover.add(_pick({page: score + min(1, background[page]) for page, score in scores.items()}, journey))
    for page in sorted(cover.difference(given)):
        if all(len(cover.intersection(need.places)) > 1 for need in key if page in need.places):
            cover.remove(page)
    return cover


def _scores(needs: Iterable[Need], weight: float) -> defaultdict[int, float]:
    scores: defaultdict[int, float] = defaultdict(float)
    for need in needs:
        for page, place in need.places.items():
            scores[page] += weight * (1 + _worth(place)) / 2
    return scores


def _pick(scores: dict[int, float], journey: Journey) -> int:
    """Of pages that show about as much, the later; but a site's own page before a search engine's mention of it."""
    enough = _AS_GOOD * max(scores.values())
    equals = [page for page, score in scores.items() if score >= enough]
    latest = journey.visits[max(equals)]
    if journey.query(latest):
        elsewhere = (
            journey.visits[page] for page in equals if journey.visits[page].address.host != latest.address.host
        )
        return max((visit.number for visit in elsewhere if not journey.query(visit)), default=latest.number)
    return latest.number


def _worth(place: Place) -> float:
    return place.strength * _TRUST[place.source]


def _preference(place: Place) -> tuple[bool, float, int]:
    """The page's own text first, and the later of two equal views, as it has the state that the agent left."""
    return place.source == "text", round(_worth(place), 1), place.step
