"""Widens the place of a fact to words that a person can read on their own."""

import re

from hansel_extractor.local.pages.journey import Journey
from hansel_extractor.local.pages.quote import Quote, View, whole_words
from hansel_extractor.local.support.result import Place

_WHOLE_LINE = 140
"""A line up to this long is quoted whole."""
_REACH = 90
_BARE = 8
"""An excerpt with fewer letters than this says little without its label."""
_SENTENCE_END = re.compile(r"(?<=[a-z\d)\]\"]{2})[.!?](?= [A-Z\"(])|[。！？]| [·•|] |\", (?=\")")


def excerpt(place: Place, journey: Journey) -> tuple[Quote, ...]:
    """The sentence or line that holds a fact, and the label or name that ties it to the claim."""
    if place.source == "url":
        return (Quote(place.step, "url", place.start, place.end),)
    view = journey.view(place.step, place.source)
    quotes = _widened(view, place.start, place.end)
    for start, end in place.context:
        if not any(quote.start <= start and end <= quote.end for quote in quotes):
            quotes += _widened(view, start, end)
    return quotes


def _widened(view: View, raw_start: int, raw_end: int) -> tuple[Quote, ...]:
    passage = view.passage
    start, end = passage.position_of(raw_start), passage.position_of(raw_end - 1) + 1
    low, high = passage.line_at(start)[0], passage.line_at(end - 1)[1]
    if high - low > _WHOLE_LINE:
        low, high = _sentence(passage.plain, max(low, start - _REACH), start, end, min(high, end + _REACH))
    pieces = view.quote(low, high)
    # Markup cuts a line into pieces. Those beside the fact are worth reading only if the fact is bare.
    own = tuple(piece for piece in pieces if piece.start < raw_end and raw_start < piece.end)
    letters = sum(character.isalpha() for piece in own for character in passage.raw[piece.start : piece.end])
    return pieces if letters < _BARE and len(pieces) <= 3 else own


def _sentence(text: str, low: int, start: int, end: int, high: int) -> tuple[int, int]:
    low, high = whole_words(text, low, high)
    low, high = min(low, start), max(high, end)
    for stop in _SENTENCE_END.finditer(text, low, high):
        if stop.end() <= start:
            low = stop.end()
        elif stop.start() >= end - 1:
            return low, max(end, stop.start() + 1)
    return low, high
