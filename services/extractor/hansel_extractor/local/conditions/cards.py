"""Tells one item's card in a list from the others, by a few words that come round in each."""

from itertools import pairwise
from typing import NamedTuple

from hansel.markup import Span
from hansel_extractor.local.pages.sightings import Sighting
from hansel_extractor.local.text.passage import Passage

_MARK = 2
"""How many words in a row make the mark of a card."""
_HEAD = 30
"""How many words after the name the mark may stand."""
_SHORTEST_CARD = 8
_LONGEST_CARD = 120
_MOST_MARKS = 400


class Cards(NamedTuple):
    """The cards of one view. Each runs from its mark to the next, and the item's own from its name."""

    name: Sighting
    own: list[Span]
    others: list[Span]

    @property
    def passage(self) -> Passage:
        return self.name.view.passage


def cards_around(names: list[Sighting]) -> Cards | None:
    """The list in which these mentions of one item stand, if it is in one."""
    passage = names[0].view.passage
    named = [range(passage.word_at(name.start), passage.word_at(name.end)) for name in names]
    for offset in range(min(_HEAD, len(passage.stems) - _MARK - named[0].stop)):
        marks = _recurrences(passage, named[0].stop + offset)
        others = [mark for mark in marks if not any(name.start <= mark <= name.stop + offset + _MARK for name in named)]
        # One recurrence may be chance, unless the mark comes right after the name.
        if len(others) >= 2 or (others and len(marks) < 4 and offset <= 3):
            own = [name.start for name in named]
            starts = sorted({*others, *own, len(passage.stems)})
            cards = {first: _card(passage, first, after) for first, after in pairwise(starts)}
            return Cards(names[0], [cards[first] for first in own], [cards[first] for first in others])
    return None


def _card(passage: Passage, first: int, after: int) -> Span:
    return passage.word_spans[first][0], passage.word_spans[min(after, first + _LONGEST_CARD) - 1][1]


def _recurrences(passage: Passage, number: int) -> list[int]:
    """Where the mark that starts at this word stands, at most once in a card. Any figure is like any other."""

    def mark_at(first: int) -> list[str]:
        return [word if word.isalpha() else "" for word in passage.stems[first : first + _MARK]]

    mark = mark_at(number)
    offset = next((n for n, word in enumerate(mark) if len(word) > 2), None)
    if offset is None:
        return []
    found: list[int] = []
    for first in (position - offset for position in passage.positions[mark[offset]][:_MOST_MARKS]):
        is_apart = first >= (found[-1] + _SHORTEST_CARD if found else 0)
        if is_apart and mark_at(first) == mark:
            found.append(first)
    return found
