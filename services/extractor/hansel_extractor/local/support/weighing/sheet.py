"""Texts of a run laid end to end as arrays, so that many places can be measured at once."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from hansel_extractor.local.support.search.mention import Mention
from hansel_extractor.local.support.search.witness import Address, Witness
from hansel_extractor.local.support.tying.parallels import OUTLINE
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.text.words import FIGURE

Numbers = NDArray[np.integer]
Spans = NDArray[np.integer]
"""Two rows: the first word of each span, and the word after it."""

_ONE_WORD = np.array([[0], [1]], np.int32)
_BREAK, _STOP, _PAUSE, _BAR, _COLON, _CAPITAL, _SPACE = range(1, 8)
_KINDS = {_BREAK: "\n", _STOP: ".!?。", _PAUSE: ",;()·•，", _BAR: "|\t", _COLON: ":", _SPACE: " "}
_KIND_OF = np.zeros(0x10000, np.uint8)
_KIND_OF[[code for code in range(0x530) if chr(code).isupper()]] = _CAPITAL
for _kind, _characters in _KINDS.items():
    _KIND_OF[list(map(ord, _characters))] = _kind


class Sheet:
    """Words and lines are numbered through all the texts. Arrays have an entry for each word, unless they say not."""

    def __init__(self, passages: list[Passage], witness: Witness) -> None:
        self.passages = passages
        sizes = [len(passage.stems) for passage in self.passages]
        self.offsets = dict(zip(self.passages, accumulate(sizes, initial=0), strict=False))
        self.passage: Numbers = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        self._read_characters(sizes)
        self._read_lines()
        self._read_pages(witness)
        self._occurrences: dict[tuple[str, ...], Spans] = {}

    def spans(self, mentions: Iterable[Mention]) -> Spans:
        """Where these mentions stand, in the order given."""
        edges = [
            (offset + min(mention.first, len(mention.passage.stems) - 1), offset + max(mention.after, 1))
            for mention in mentions
            if (offset := self.offsets.get(mention.passage)) is not None
        ]
        return np.array(edges, np.int32).reshape(-1, 2).T

    def occurrences(self, spellings: tuple[str, ...]) -> Spans:
        """Where any of these stems stands, in order."""
        if spellings not in self._occurrences:
            firsts = [offset + n for passage, offset in self.offsets.items() for n in passage.positions_of(spellings)]
            self._occurrences[spellings] = np.array(firsts, np.int32) + _ONE_WORD
        return self._occurrences[spellings]

    def mention(self, first: int, after: int) -> Mention:
        passage = self.passages[self.passage[first]]
        return Mention.of_words(passage, first - self.offsets[passage], after - self.offsets[passage])

    def _read_characters(self, sizes: Sequence[int]) -> None:
        text = "\n".join(passage.plain for passage in self.passages) + "\n\n"
        codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
        kinds = _KIND_OF.take(codes, mode="clip")
        shifts = np.repeat(list(accumulate((len(p.plain) + 1 for p in self.passages[:-1]), initial=0)), sizes)
        starts = np.concatenate([passage.word_spans.starts for passage in self.passages]) + shifts
        ends = np.concatenate([passage.word_spans.ends for passage in self.passages]) + shifts

        def count_before(marks: NDArray[np.bool_]) -> Numbers:
            return np.asarray(np.flatnonzero(marks).searchsorted(starts), np.int32)

        ends_a_word = kinds[1:] == _SPACE
        self.line = count_before(kinds == _BREAK)
        self.stops = count_before((kinds[:-1] == _STOP) & ends_a_word)
        self.pauses = count_before((kinds[:-1] == _PAUSE) & ends_a_word)
        self.bars = count_before(kinds == _BAR)
        self.is_capital = kinds[starts] == _CAPITAL
        self.has_colon = (kinds[ends] == _COLON) | (kinds[ends + 1] == _COLON)

    def _read_lines(self) -> None:
        """The items of a list repeat some of their lines, so a line that comes round again marks a further item."""
        lines = FIGURE.sub("0", "\n".join(passage.folded for passage in self.passages)).split("\n")
        outlines = [line[:OUTLINE] for line in lines]
        numbers = np.arange(len(lines) + 1, dtype=np.int32)
        self.line_start: Numbers = self.line.searchsorted(numbers).astype(np.int32)
        """For each line, its first word."""
        last_like = dict[str, int]()
        self.next_like: Numbers = np.full(len(lines), len(lines), np.int32)
        """For each line, the next that starts the same way but for its figures."""
        for number, outline in enumerate(outlines):
            if outline in last_like:
                self.next_like[last_like[outline]] = number
            last_like[outline] = number
        self.previous_like: Numbers = np.full(len(lines) + 1, -1, np.int32)
        self.previous_like[self.next_like] = numbers[:-1]
        is_telling = (np.array(list(map(len, outlines))) > 3) & (self.next_like - numbers[:-1] > 2)
        self.round_ends: Numbers = np.minimum.accumulate(np.where(is_telling, self.next_like, len(lines))[::-1])[::-1]
        """For each line, the first by which a line from there on has come round again."""

    def _read_pages(self, witness: Witness) -> None:
        """These arrays have an entry for each passage. Two visits to one address are one page."""
        numbers: dict[Address, int] = {}
        self.page_of = {each: numbers.setdefault(witness.last_address(each), len(numbers)) for each in self.passages}
        self.page: Numbers = np.array(list(self.page_of.values()))
        self.is_heading = np.array([passage.source in ("title", "url") for passage in self.passages])
        self.last_page = self.page_of[max(self.passages, key=lambda passage: passage.steps[-1])]
