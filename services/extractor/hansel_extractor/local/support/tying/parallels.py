"""Tells whether two values on a page are the same field of two different items."""

import re
from bisect import bisect_left
from operator import attrgetter

from hansel_extractor.local.claims.vocabulary import ORDINARY
from hansel_extractor.local.support.search.mention import Mention, Surroundings
from hansel_extractor.local.text.words import FIGURE, STOP_WORDS, content_words

_LAST_WORD = re.compile(r"([^\W_]{1,40})([\W_]{0,20})\Z")
_NEXT_WORD = re.compile(r"([\W_]{0,20}+)([^\W_]{1,40})")
_ITEM_NAME = re.compile(
    r"\b[A-Z][\w'’-]++ [A-Z]|^[A-Z][^\n.:]{2,80}+(?:\n|\Z)|\w{3}/\w{3}|\"(?:name|title)\"", re.MULTILINE
)
_TITLE = re.compile(r"^[A-Z]\S*+(?: [A-Z\d]\S*+)++", re.MULTILINE)
_ITEM_TITLE = re.compile(r"(?:\d{1,3}\. )?[A-Z]\S*+(?: \S{1,4}+)? [A-Z][^:]*+\Z|[\w.-]{3,}+/[\w.-]{3,}+\Z")
OUTLINE = 11
"""How much of a line's start tells it from other kinds of line."""
_FIRST_LINES = 8
_NAMING_WORD = re.compile(r"[A-Z]|[^\W\d_]{3}|[^\x00-\u2e7f]")
_REACH = 8
_SERIES = re.compile(r"(?P<unit>(?: ?[a-z]{1,4})?)(?:, [\d.]{1,6}(?P=unit)){0,8}(?:,|,? or|,? and) ")


def are_parallel(one: Mention, other: Mention) -> bool:
    """Whether the two have like surroundings, and words between them that could name another item."""
    if one.passage is other.passage:
        start, end = min(one.end, other.end), max(one.start, other.start)
        if not _NAMING_WORD.search(one.passage.plain, start, min(end, start + 400)):
            return False
    first, second = _surroundings(one), _surroundings(other)
    return (
        first.word_before == second.word_before != ""
        or first.word_after == second.word_after != ""
        or (first.shape == second.shape and "" not in first.shape and one.passage is other.passage)
    )


def names_an_item_between(one: Mention, other: Mention) -> bool:
    """Whether something like the name of a further item stands between two values of one passage."""
    start, end = min(one.end, other.end), max(one.start, other.start)
    return _ITEM_NAME.search(one.passage.plain, start, end) is not None


def is_in_a_later_item(name: Mention, mention: Mention) -> bool:
    """Whether one of the first lines under `name` comes round again, under another title, before `mention` ends."""
    passage = name.passage
    lines = passage.plain[name.end : passage.line_at(mention.start, 40)[1]].split("\n")[1:]
    first_seen: dict[str, int] = {}
    last_title = -1
    for number, line in enumerate(lines):
        outline = FIGURE.sub("0", line[:30])[:OUTLINE]
        if first_seen.get(outline, number) < last_title:
            return True
        if _ITEM_TITLE.match(line):
            last_title = number
        if number < _FIRST_LINES and len(outline) >= 4:
            first_seen.setdefault(outline, number)
    return False


def outline_of(line: str) -> str:
    """How a line starts, with its figures made alike. A title, which differs from item to item, has no outline."""
    return "" if _ITEM_TITLE.match(line) else FIGURE.sub("0", line[:30])[:OUTLINE]


def follows_a_like_item(name: Mention, blocker: Mention, mention: Mention) -> bool:
    """Whether a title just above `mention` names another thing of the same sort: "Tern Mat" after "Lumo Mat"."""
    passage = name.passage
    own_line = passage.line_at(name.start, 200)
    own = set(passage.stems_between(*own_line))
    sort = set(passage.stems[name.first : name.after]) - ORDINARY
    for title in _TITLE.finditer(passage.plain, max(own_line[1], blocker.end, mention.start - 200), mention.start):
        words = content_words(title[0])
        if words and words[0] not in own and words[0] not in ORDINARY and sort.intersection(words):
            return True
    return False


def share_a_row(one: Mention, other: Mention) -> bool:
    """Whether the two stand in one run of figures, where the columns' headings are out of sight."""
    low, high = sorted((one, other), key=attrgetter("first"))
    between = one.passage.stems[low.after : min(high.first, low.after + 40)]
    return one.passage is other.passage and len(between) >= 2 and 4 * sum(map(str.isalpha, between)) <= len(between)


def are_in_one_series(one: Mention, other: Mention) -> bool:
    """Whether the two are members of one enumeration, as in "24 fps, 30 fps or 60 fps"."""
    low, high = sorted((one, other), key=attrgetter("first"))
    return one.passage is other.passage and _SERIES.fullmatch(one.passage.folded, low.end, high.start) is not None


def _surroundings(mention: Mention) -> Surroundings:
    mention.surroundings = mention.surroundings or _read_surroundings(mention)
    return mention.surroundings


def _read_surroundings(mention: Mention) -> Surroundings:
    passage = mention.passage
    own = passage.stems[mention.first : mention.after]

    def first_word(stems: list[str]) -> str:
        return next((word for word in stems if word.isalpha() and word not in own and word not in STOP_WORDS), "")

    before = _LAST_WORD.search(passage.plain, max(0, mention.start - 40), mention.start)
    after = _NEXT_WORD.match(passage.plain, mention.end)
    return Surroundings(
        first_word(passage.stems[max(0, mention.first - _REACH) : mention.first][::-1]),
        first_word(passage.stems[mention.after : mention.after + _REACH]),
        (
            _shape(mention, before.start(1), before[2]) if before else "",
            _shape(mention, after.start(2), after[1]) if after else "Name\n",
        ),
    )


def _shape(mention: Mention, position: int, gap: str) -> str:
    """What stands at `position`, in outline: a kind of value, or a capitalized word. A label has no outline."""
    values = mention.passage.values
    at = bisect_left(values, position + 1, key=attrgetter("end"))
    if at < len(values) and values[at].start <= position:
        return values[at].kind
    if mention.passage.folded.startswith("to ", position):
        return "range"
    return "Name" + "\n" * ("\n" in gap) if mention.passage.plain[position].isupper() and ":" not in gap else ""
