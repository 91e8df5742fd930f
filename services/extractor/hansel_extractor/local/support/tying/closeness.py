"""Measures how surely a word on a page is the label of a value."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from hansel_extractor.local.support.search.mention import Mention, others_between

_BREAK = re.compile(r"[,;·•|.!?]\s|\)")
_COUNT_OPENS_LINE = re.compile(r"\n\d[\d,.]*+[kKM]? \Z")
_LABEL_REACH = 10


def nearest_label(mention: Mention, numbers: Sequence[int], peers: list[Mention]) -> tuple[float, int]:
    """Of the words with these numbers, the one that best labels `mention`, and how surely, from 0 to 1."""
    before, after = bisect_left(numbers, mention.first), bisect_left(numbers, mention.after)
    around = (*numbers[max(0, before - 1) : before], *numbers[after : after + 1])
    near = [(_closeness(mention, n, peers), n) for n in around if mention.words_to(n) <= _LABEL_REACH]
    return max(near) if near else (0, 0)


def _closeness(mention: Mention, number: int, peers: list[Mention]) -> float:
    """Falls with each word, pause, line break and other value that comes between."""
    passage, follows = mention.passage, number >= mention.after
    start, end = passage.word_spans[number]
    between = passage.plain[mention.end : start] if follows else passage.plain[end : mention.start]
    closeness = 0.6 ** len(_BREAK.findall(between)) / (1 + mention.words_to(number) / 5)
    closeness *= 0.35 ** len(others_between(peers, mention, *sorted((number, mention.first))))
    if follows and ":" in passage.plain[end : passage.line_at(end, 12)[1]]:
        return closeness * 0.2  # it labels what comes next
    if lines := between.count("\n"):
        on_own_line = between.partition("\n")[0] if follows else between.rpartition("\n")[2]
        may_have_it_below = mention.value is not None and mention.value.kind == "number"
        closeness *= 0.8 ** (lines - 1) * (0.9 if may_have_it_below or not follows else 0.45)
        closeness *= 0.5 if any(map(str.isalpha, on_own_line)) else 1
        if not follows and _COUNT_OPENS_LINE.search(passage.plain, max(0, start - 16), start):
            closeness *= 0.3  # it labels the count in its own line
    return closeness
