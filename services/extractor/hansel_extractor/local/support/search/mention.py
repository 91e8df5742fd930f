"""A stretch of a passage that may be a fact."""

from bisect import bisect_left
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.values import Likeness, Value

_FIRST = attrgetter("first")


class Surroundings(NamedTuple):
    """The nearest telling word on each side of a mention, and the outline of its two neighbours."""

    word_before: str
    word_after: str
    shape: tuple[str, str]


@dataclass(eq=False, slots=True)
class Mention:
    """A name, phrase or value on a page."""

    passage: Passage
    start: int
    end: int
    first: int
    """The number of its first word."""
    after: int
    """The number of the word that follows it."""
    value: Value | None = None
    likeness: Likeness = "same"
    surroundings: Surroundings | None = None
    """Kept here once it has been worked out."""

    @classmethod
    def of_words(cls, passage: Passage, first: int, after: int, likeness: Likeness = "same") -> "Mention":
        """The words from `first` up to `after`."""
        words = passage.word_spans
        return cls(passage, words.starts[first], words.ends[after - 1], first, after, None, likeness)

    @classmethod
    def of_span(cls, passage: Passage, start: int, end: int, value: Value | None = None) -> "Mention":
        """The characters from `start` up to `end`."""
        return cls(passage, start, end, passage.word_at(start), passage.word_at(end), value)

    @property
    def text(self) -> str:
        """Its words, on one line."""
        return " ".join(self.passage.plain[self.start : self.end].split())

    @property
    def next_word(self) -> str:
        """The stem of the word that follows it, if one does."""
        return "".join(self.passage.stems[self.after : self.after + 1])

    def words_within(self, reach: int) -> list[str]:
        """The stems of its words, and of `reach` more on each side."""
        return self.passage.stems[max(0, self.first - reach) : self.after + reach]

    def words_to(self, number: int) -> int:
        """How many words lie between it and the word with that number."""
        return number - self.after if number >= self.after else self.first - number - 1


def count_before(mentions: list[Mention], number: int) -> int:
    """How many of one passage's `mentions` start before the word with that number."""
    return bisect_left(mentions, number, key=_FIRST)


def others_between(peers: list[Mention], mention: Mention, low: int, high: int) -> list[Mention]:
    """The `peers` between two words that have another amount than `mention`."""
    within = peers[count_before(peers, low) : count_before(peers, high)]
    return [peer for peer in within if peer.value and mention.value and peer.value.amount != mention.value.amount]
