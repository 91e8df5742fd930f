"""Reads a page's list by the lines that come round in each of its items."""

import re
from collections import defaultdict

from hansel_extractor.local.claims.vocabulary import ORDINARY
from hansel_extractor.local.support.search.mention import Mention, count_before
from hansel_extractor.local.support.tying.parallels import outline_of
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.text.words import content_words

_LINE = re.compile(r"[^\n]++")
_MOST_ITEMS = 20
_CONTEXT = 200


def opens_its_item(mention: Mention, peers: list[Mention]) -> bool:
    """Whether this list sets such values above their names: what ends each item does not come before the first."""
    at, below = count_before(peers, mention.first), _lines_around(mention)[1]
    low = at
    while low > max(0, at - _MOST_ITEMS) and _lines_around(peers[low - 1])[1] == below:
        low -= 1
    items = [_lines_around(peer) for peer in peers[low : low + 3]]
    if len(items) < 3 or not below or any(after != below or not before for before, after in items[1:]):
        return False
    ending = items[1][0][-1]
    return ending == items[2][0][-1] and ending not in items[0][0][-3:]


def are_sibling_rows(rival: Mention, own: Mention, item: set[str], claimed: set[str]) -> bool:
    """Whether both stand on like lines: `rival` by the `item`, and `own` under a name with no other `claimed` word."""
    (above_rival, rivals_line), (heading, line) = _line_under_heading(rival), _line_under_heading(own)
    words = set(content_words(heading))
    is_a_name = not heading.islower() and ":" not in heading and any(word.isalpha() for word in words - ORDINARY)
    return (
        own.passage is rival.passage
        and is_a_name
        and heading != above_rival
        and words.isdisjoint(claimed - item)
        and not item.isdisjoint(content_words(above_rival))
        and outline_of(line) == outline_of(rivals_line) != ""
    )


def _line_under_heading(mention: Mention) -> tuple[str, str]:
    passage = mention.passage
    start, end = passage.line_at(mention.start, _CONTEXT)
    return passage.plain[passage.line_at(start - 1, _CONTEXT)[0] : start - 1] if start else "", passage.plain[start:end]


def listed_items(passage: Passage) -> list[Mention]:
    """For each item of the longest list, a line of the kind that they all have. Titles alone make no list."""
    by_outline: defaultdict[str, list[re.Match[str]]] = defaultdict(list)
    for line in _LINE.finditer(passage.plain):
        if (outline := outline_of(line[0])) and any(map(str.isalnum, outline)):
            by_outline[outline].append(line)
    return [Mention.of_span(passage, *line.span()) for line in max(by_outline.values(), key=len, default=[])]


def _lines_around(mention: Mention) -> tuple[list[str], str | None]:
    """The outlines of the lines above a mention's line, and of the one below it. A title's outline is "title"."""
    plain, (start, end) = mention.passage.plain, mention.passage.line_at(mention.start, _CONTEXT)
    above = plain[max(0, start - _CONTEXT) : start].splitlines()[-3:]
    below = plain[end + 1 : end + _CONTEXT].partition("\n")[0]
    return [outline_of(line) or "title" for line in above], (outline_of(below) or "title") if below else None
