"""Finds the wording that a claim took from a page, beyond its names and values."""

from collections import defaultdict
from collections.abc import Sequence

from hansel.markup import Span
from hansel_extractor.local.claims.vocabulary import FRAMING
from hansel_extractor.local.pages.excerpts import sentence_at
from hansel_extractor.local.pages.journey import Journey
from hansel_extractor.local.pages.quote import Quote
from hansel_extractor.local.text.words import content_words

_COMMON = 30
"""A word that a page has more often than this points at no sentence."""


def gist_of(claim: str, quotes: Sequence[Quote], journey: Journey) -> tuple[Quote, ...]:
    """A further sentence on the pages already quoted, if it has more of the claim's own words than any quote has."""
    wanted = set(content_words(claim)) - FRAMING - journey.task_words
    views = {quote[:2]: journey.view(quote.step, quote.source) for quote in quotes if quote.source != "url"}
    most = max((len(wanted.intersection(content_words(journey.text_of(quote)))) for quote in quotes), default=0)
    gist: tuple[Quote, ...] = ()
    for view in views.values():
        passage = view.passage
        lines: defaultdict[Span, dict[str, Span]] = defaultdict(dict)
        for word in sorted(wanted):
            numbers = passage.positions.get(word, [])
            for span in (passage.word_spans[number] for number in numbers if len(numbers) <= _COMMON):
                lines[passage.line_at(span[0])].setdefault(word, span)
        for found in lines.values():
            start, end = min(found.values())[0], max(found.values())[1]
            if len(found) > max(most, 1, len(wanted) / 3) and end - start <= 200:
                most, gist = len(found), sentence_at(view, start, end)
    return gist
