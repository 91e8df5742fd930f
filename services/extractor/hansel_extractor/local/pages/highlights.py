"""Decides what to quote for each fact, now that the evidence pages are known."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from hansel_extractor.local.claims.vocabulary import FRAMING
from hansel_extractor.local.pages.choice import Selection
from hansel_extractor.local.pages.excerpts import excerpt, sentence_at
from hansel_extractor.local.pages.journey import Journey
from hansel_extractor.local.pages.needs import NAMES, Need
from hansel_extractor.local.pages.quote import Quote
from hansel_extractor.local.pages.sightings import Sighting, sightings_of
from hansel_extractor.local.support.result import CheckedClaim, Place
from hansel_extractor.local.text.words import content_words

_BUDGET = 1400
"""Characters of quotes in a report. Past it, a key fact is quoted only if its claim cannot do without it."""
_FIRMLY_TIED = 0.65
_SAME_ENTRY = 300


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
        self.by_claim: defaultdict[int, list[Quote]] = defaultdict(list)
        self._journey = journey
        self._selection = selection
        self._quoted: set[Quote] = set()
        self._spent = 0
        found = {need: self._highlight(need, claims[need.claim]) for need in sorted(needs, key=_urgency)}
        self.facts = [highlight for need in needs if (highlight := found[need])]
        """In the order of the answer."""
        for highlight in self.facts:
            need, claim = highlight.need, claims[highlight.need.claim]
            if (
                need.is_key
                and need.fact.status == "supported"
                and need.fact.kind != "words"
                and self._spent < _BUDGET / 2
            ):
                self._take(need.claim, self._fuller_sentence(highlight, claim), is_owed=False)

    def _highlight(self, need: Need, claim: CheckedClaim) -> Highlight | None:
        place = self._selection.place_of(need)
        if place is None:
            return None
        quotes = self._news(need, place) if need.is_key else self._background(need, place)
        if need.fact.kind == "words":
            quotes = self._closest_in_wording(quotes, claim)
        is_owed = need.is_key and (not self.by_claim[need.claim] or claim.status in ("contradicted", "derived"))
        if quotes and self._take(need.claim, quotes, is_owed=is_owed):
            return Highlight(need, self._journey.visit_at(place.step).number, quotes)
        return None

    def _take(self, claim: int, quotes: tuple[Quote, ...], *, is_owed: bool) -> bool:
        cost = sum(quote.end - quote.start for quote in quotes if quote not in self._quoted)
        if cost and self._spent >= _BUDGET and not is_owed:
            return False
        self._spent += cost
        self._quoted.update(quotes)
        self.by_claim[claim] += quotes
        return True

    def _news(self, need: Need, place: Place) -> tuple[Quote, ...]:
        """A name or value may be all over a page. The mention that matters is the one beside the rest of its claim."""
        fact, journey = need.fact, self._journey
        if fact.status == "supported" and fact.kind != "words" and place.source != "url":
            own = Quote(place.step, place.source, place.start, place.end)
            wording = fact.text if fact.kind in NAMES else journey.text_of(own)
            sightings = list(sightings_of(wording, journey.visit_at(place.step), journey))
            nearest = min(sightings, key=lambda each: self._distance(need, each.quotes[0]), default=None)
            distance = self._distance(need, nearest.quotes[0]) if nearest else _SAME_ENTRY
            # A value's own place was tied to its label, so it gives way only to words that are quoted already.
            is_nearer = distance < self._distance(need, own) and (fact.kind in NAMES or not distance)
            is_echo = (
                fact.kind in NAMES
                and own not in (each.quotes[0] for each in sightings)
                and journey.query(journey.visit_at(place.step))
            )
            if nearest and (is_nearer or is_echo):
                return sentence_at(nearest.view, nearest.start, nearest.end)
        return excerpt(place, journey, is_value=fact.kind == "value")

    def _background(self, need: Need, place: Place) -> tuple[Quote, ...]:
        """What is no news is quoted where it is firmly tied to its claim, or heads an entry or a page."""
        fact, journey = need.fact, self._journey
        visit = journey.visit_at(place.step)
        if fact.kind == "url":
            return self._news(need, place)
        if place.source == "url" or need.is_incidental:
            return ()
        if not fact.given or fact.kind == "value":
            return (
                self._news(need, place)
                if place.strength >= _FIRMLY_TIED or (fact.kind == "value" and place.context)
                else ()
            )
        if set(content_words(journey.query(visit) or "")).issuperset(content_words(fact.text)):
            return ()
        headings = filter(_heads_its_line, sightings_of(fact.text, visit, journey))
        best = min(headings, key=lambda each: self._distance(need, each.quotes[0]), default=None)
        return sentence_at(best.view, best.start, best.end) if best else ()

    def _closest_in_wording(self, quotes: tuple[Quote, ...], claim: CheckedClaim) -> tuple[Quote, ...]:
        """A likeness of wording may stretch over several elements, of which the outer ones share only a word."""
        wanted = set(content_words(claim.text))
        shared = [len(wanted.intersection(content_words(self._journey.text_of(quote)))) for quote in quotes]
        close = [number for number, count in enumerate(shared) if count >= min(2, max(shared))]
        return quotes[close[0] : close[-1] + 1] if close else ()

    def _fuller_sentence(self, highlight: Highlight, claim: CheckedClaim) -> tuple[Quote, ...]:
        """Another mention of a fact, if it says clearly more of the claim and the task than the one quoted."""
        journey, fact = self._journey, highlight.need.fact
        wanted = journey.task_words.union(content_words(claim.text)) - FRAMING - set(content_words(fact.text))

        def worth(quotes: tuple[Quote, ...]) -> int:
            shared = wanted.intersection(content_words(" ".join(map(journey.text_of, quotes))))
            return len(shared) + len(shared - journey.task_words)

        visit = journey.visits[highlight.page]
        sightings = sightings_of(fact.text, visit, journey) if len(fact.text) > 3 else ()
        sentences = [
            sentence_at(each.view, each.start, each.end) for each in sightings if each.view.passage.source == "text"
        ]
        best = max(
            (quotes for quotes in sentences if len(quotes) == 1 and "://" not in journey.text_of(quotes[0])),
            key=worth,
            default=(),
        )
        return best if worth(best) >= worth(highlight.quotes) + 2 else ()

    def _distance(self, need: Need, quote: Quote) -> int:
        """How far a quote is from those that its claim has, up to the size of an entry in a list."""
        beside = (other for other in self.by_claim[need.claim][:20] if other[:2] == quote[:2])
        return min([_SAME_ENTRY, *(max(0, other.start - quote.end, quote.start - other.end) for other in beside)])


def _urgency(need: Need) -> tuple[bool, bool, bool, float]:
    """Contradictions first and background last, should the budget run out. The firmest value anchors its claim."""
    return need.fact.status != "contradicted", not need.is_key, need.fact.kind != "value", -need.fact.places[0].strength


def _heads_its_line(sighting: Sighting) -> bool:
    start, end = sighting.view.passage.line_at(sighting.start)
    return " " in sighting.text and len(sighting.quotes) == 1 and sighting.end - sighting.start >= 0.6 * (end - start)
