"""Turns a ruling's mentions into places in the log's own fields."""

from hansel.contracts.report import MAX_SNIPPET_LENGTH, SnippetSource
from hansel.markup import Span
from hansel_extractor.local.support.result import CheckedFact, Place
from hansel_extractor.local.support.rules.ruling import Ruling
from hansel_extractor.local.support.search.mention import Mention
from hansel_extractor.local.support.tying.ties import Tie

_TRUST: dict[SnippetSource, float] = {"text": 1, "extracted": 0.9, "title": 0.8, "url": 0.6}
_GOOD_ENOUGH = 0.65
"""A place is listed if it has this share of the best one's strength."""


def checked_fact(ruling: Ruling) -> CheckedFact:
    """The ruling as the engine reports it, with the best place in each field of each step."""
    places: dict[tuple[int, SnippetSource], Place] = {}
    ranked = sorted(ruling.ties, key=lambda tie: -_strength(tie))
    for tie in ranked:
        passage = tie.mention.passage
        if _strength(tie) < _GOOD_ENOUGH * _strength(ranked[0]) and passage.source != "text":
            continue
        if (passage.steps[0], passage.source) not in places and _strength(tie) >= 0.5 * _strength(ranked[0]):
            (start, end), *rest = [span for mention in (tie.mention, *tie.context) for span in _raw_spans(mention)]
            for step in passage.steps:
                places[step, passage.source] = Place(step, passage.source, start, end, _strength(tie), tuple(rest))
    fact = ruling.fact
    return CheckedFact(fact.text, ruling.status, tuple(places.values()), fact.given, fact.kind)


def _strength(tie: Tie) -> float:
    exactness = 1 if tie.mention.likeness == "same" else 0.9
    return round((0.3 + 0.7 * tie.strength) * exactness * _TRUST[tie.mention.passage.source], 3)


def _raw_spans(mention: Mention) -> list[Span]:
    return mention.passage.spans(mention.start, min(mention.end, mention.start + MAX_SNIPPET_LENGTH))
