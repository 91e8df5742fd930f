"""Picks, of all the mentions of a fact on its page, the one to quote."""

from collections.abc import Sequence
from itertools import pairwise

from hansel_extractor.local.claims.vocabulary import FRAMING
from hansel_extractor.local.pages.excerpts import excerpt, row_after, sentence_at, with_copied_lines
from hansel_extractor.local.pages.journey import Journey
from hansel_extractor.local.pages.needs import NAMES, Need
from hansel_extractor.local.pages.sightings import Sighting, sightings_of
from hansel_extractor.local.support.result import CheckedFact, Place
from hansel_extractor.local.text.words import content_words
from hansel_extractor.local.visits.quote import Quote
from hansel_extractor.local.visits.visit import Visit

Quotes = tuple[Quote, ...]

_FIRMLY_TIED = 0.65
_SAME_ENTRY = 300


class Mentions:
    """Quotes the facts of one claim. `taken` holds the quotes that the claim has so far."""

    def __init__(self, claim: str, taken: Sequence[Quote], journey: Journey) -> None:
        said = content_words(claim)
        self._words, self._pairs = set(said), set(pairwise(said))
        self._taken = taken
        self._journey = journey

    def of(self, need: Need, place: Place) -> Quotes:
        """What is no news is quoted only where it is firmly tied to its claim, or heads an entry or a page."""
        fact = need.fact
        if need.is_key or fact.kind == "url":
            quotes = self._best(fact, place)
            return (
                quotes + row_after(quotes[-1], self._journey)
                if quotes and fact.kind == "name" and not self._taken
                else quotes
            )
        is_hearsay = fact.given and place.source == "extracted"  # an extract often repeats what it was asked
        if place.source == "url" or is_hearsay or need.is_incidental or (fact.given and fact.status != "supported"):
            return ()
        if fact.given and fact.kind != "value":
            return self._heading(fact, self._journey.visit_at(place.step))
        if place.strength < _FIRMLY_TIED and not (fact.kind == "value" and place.context):
            return ()
        quotes = self._best(fact, place)
        return quotes if fact.kind != "words" or self._is_copied(quotes) else ()

    def fuller(self, fact: CheckedFact, visit: Visit, quoted: Quotes) -> Quotes:
        """Another mention, if its sentence says clearly more of the claim and the task than the one quoted."""
        journey = self._journey
        if fact.status != "supported" or fact.kind == "words" or len(fact.text) <= (9 if fact.kind == "value" else 3):
            return ()
        wanted = (journey.task_words | self._words) - FRAMING - set(content_words(fact.text))

        def worth(quotes: Quotes) -> int:
            shared = wanted.intersection(content_words(" ".join(map(journey.text_of, quotes))))
            return len(shared) + len(shared - journey.task_words)

        seen = [each for each in sightings_of(fact.text, visit, journey) if each.view.passage.source == "text"]
        whole = [quotes for quotes in map(_sentence, seen) if len(quotes) == 1]
        best = max(whole, key=worth, default=())
        return best if worth(best) >= worth(quoted) + 2 else ()

    def _best(self, fact: CheckedFact, place: Place) -> Quotes:
        if fact.kind == "words":
            return with_copied_lines(
                self._without_loose_ends(excerpt(place, self._journey, is_value=False)), self._journey
            )
        if fact.status == "supported" and place.source != "url" and (better := self._beside_the_rest(fact, place)):
            return _sentence(better)
        return excerpt(place, self._journey, is_value=fact.kind == "value")

    def _beside_the_rest(self, fact: CheckedFact, place: Place) -> Sighting | None:
        """A name or value may be all over a page. The mention that matters is the one beside the rest of its claim."""
        journey, visit = self._journey, self._journey.visit_at(place.step)
        own = Quote(place.step, place.source, place.start, place.end)
        sightings = list(sightings_of(fact.text if fact.kind in NAMES else journey.text_of(own), visit, journey))
        if (nearest := self._nearest(sightings)) is None:
            return None
        distance = self._distance(nearest.quotes[0])
        if fact.kind not in NAMES:  # its own place was tied to its label, so only words already quoted are better
            return nearest if distance == 0 < self._distance(own) else None
        is_poor = all(each.quotes[0] != own for each in sightings)
        return nearest if is_poor or distance < self._distance(own) else None

    def _heading(self, fact: CheckedFact, visit: Visit) -> Quotes:
        if set(content_words(self._journey.query(visit) or "")).issuperset(content_words(fact.text)):
            return ()
        best = self._nearest(list(filter(_heads_its_line, sightings_of(fact.text, visit, self._journey))))
        return _sentence(best) if best else ()

    def _without_loose_ends(self, quotes: Quotes) -> Quotes:
        """A likeness of wording may stretch over several elements, of which the outer ones share only a word."""
        shared = [len(self._words.intersection(content_words(self._journey.text_of(quote)))) for quote in quotes]
        close = [number for number, count in enumerate(shared) if count >= min(2, max(shared))]
        return quotes[close[0] : close[-1] + 1] if close else ()

    def _is_copied(self, quotes: Quotes) -> bool:
        """Whether the claim has a phrase of these quotes, and not just scattered words, as it might of a menu."""
        shown = content_words(" ".join(map(self._journey.text_of, quotes)))
        return not self._pairs.isdisjoint(
            pair for pair in pairwise(shown) if not self._journey.task_words.issuperset(pair)
        )

    def _nearest(self, sightings: list[Sighting]) -> Sighting | None:
        return min(sightings, key=lambda each: self._distance(each.quotes[0]), default=None)

    def _distance(self, quote: Quote) -> int:
        """How far a quote is from those that the claim has, up to the size of an entry in a list."""
        beside = (other for other in self._taken[:20] if other[:2] == quote[:2])
        return min([_SAME_ENTRY, *(max(0, other.start - quote.end, quote.start - other.end) for other in beside)])


def _sentence(sighting: Sighting) -> Quotes:
    return sentence_at(sighting.view, sighting.start, sighting.end)


def _heads_its_line(sighting: Sighting) -> bool:
    start, end = sighting.view.passage.line_at(sighting.start)
    return " " in sighting.text and len(sighting.quotes) == 1 and sighting.end - sighting.start >= 0.6 * (end - start)
