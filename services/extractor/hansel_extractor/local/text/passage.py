"""One text of a page, without its markup, and the way back to the log's offsets."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import accumulate, chain
from operator import attrgetter

from hansel.contracts.report import SnippetSource
from hansel.markup import Span, markup_spans, separator
from hansel_extractor.local.text.spans import SpanList
from hansel_extractor.local.text.words import WORD, fold, stem_as_written, stems
from hansel_extractor.local.values import Value, find_values

_START = attrgetter("start")
_CLOSING = ".,;:)"
_FIXED_SPACE = re.compile("[\u00a0\u202f](?:(?<!\\d.)|(?!\\d))")
"""One that does not group digits."""
_BREAKS_OFF = re.compile(r'(?<=[a-z,]) "')
_GOES_ON = re.compile(rf' [a-z(]|[{_CLOSING}][ "]')


class Passage:
    """The text, title, address or extract that one or more steps logged.

    Positions are offsets into `plain` and `folded`, unless they are called raw. Words are counted from 0.
    """

    def __init__(self, raw: str, source: SnippetSource) -> None:
        self.raw = raw
        self.source: SnippetSource = source
        self.steps: list[int] = []
        """The steps that logged exactly this text."""
        self.pages: list[int] = []
        """The pages of those steps."""
        self._starts = array("I")
        """Where each piece of the raw text that is neither markup nor a break stands in `plain`."""
        edges: list[int] = []
        self.plain = _FIXED_SPACE.sub(" ", self._without_markup(edges))
        self._raw_spans = SpanList(edges)
        self.folded = fold(self.plain)

    @cached_property
    def word_spans(self) -> SpanList:
        """Where each word stands."""
        return self._words[0]

    @cached_property
    def stems(self) -> list[str]:
        """The stem of each word."""
        return self._words[1]

    @cached_property
    def _words(self) -> tuple[SpanList, list[str]]:
        parts = WORD.split(self.plain)  # by turns a gap and a word
        return SpanList(accumulate(map(len, parts[:-1]))), list(map(stem_as_written, parts[1::2]))

    @cached_property
    def positions(self) -> Mapping[str, Sequence[int]]:
        """For each stem, the numbers of the words that have it."""
        positions: defaultdict[str, list[int]] = defaultdict(list)
        for number, word in enumerate(self.stems):
            positions[word].append(number)
        return {
            word: tuple(numbers) if len(numbers) < 3 else array("I", numbers) for word, numbers in positions.items()
        }

    @cached_property
    def values(self) -> list[Value]:
        """Every value, in order."""
        return (
            find_values(self.plain.replace(":", " ")) if self.source == "url" else find_values(self.plain, self.folded)
        )

    @cached_property
    def _line_breaks(self) -> Sequence[int]:
        return array("I", map(re.Match.start, re.finditer("\n", self.plain)))

    def lines_between(self, start: int, end: int) -> int:
        """How many line breaks lie from `start` to `end`."""
        return bisect_left(self._line_breaks, end) - bisect_left(self._line_breaks, start)

    def values_between(self, start: int, end: int) -> list[Value]:
        """The values that start from `start` up to `end`."""
        return self.values[bisect_left(self.values, start, key=_START) : bisect_left(self.values, end, key=_START)]

    def stems_between(self, start: int, end: int) -> list[str]:
        """The stems of the words that start from `start` up to `end`."""
        return self.stems[self.word_at(start) : self.word_at(end)]

    def word_at(self, position: int) -> int:
        """The number of the first word that starts at or after `position`."""
        return bisect_left(self.word_spans.starts, position)

    def line_at(self, position: int, reach: int = 400) -> Span:
        """The line that holds `position`, as far as `reach` each way."""
        plain, low = self.plain, position - reach if position > reach else 0
        end = plain.find("\n", position, position + reach)
        return plain.rfind("\n", low, position) + 1 or low, min(len(plain), position + reach) if end < 0 else end

    def positions_of(self, spellings: Sequence[str]) -> Sequence[int]:
        """The numbers of the words that have any of these stems, in order."""
        if len(spellings) == 1:
            return self.positions.get(spellings[0], ())
        return sorted(chain.from_iterable(self.positions.get(word, ()) for word in spellings))

    def find(self, phrase: str) -> list[Span]:
        """Where the words of `phrase` stand in a row, despite case, accents, endings, punctuation and markup."""
        return self.spans_of_stems(stems(phrase))

    def spans_of_stems(self, wanted: Sequence[str]) -> list[Span]:
        """Where these stems stand in a row."""
        firsts = self.find_stems(wanted)
        return [(self.word_spans.starts[n], self.word_spans.ends[n + len(wanted) - 1]) for n in firsts]

    def find_stems(self, wanted: Sequence[str]) -> list[int]:
        """The number of the first word of each run of these stems."""
        positions = self.positions
        if not wanted or not all(map(positions.__contains__, wanted)):
            return []
        if len(wanted) == 1:
            return list(positions[wanted[0]])
        counts, run = [len(positions[word]) for word in wanted], list(wanted)
        rarest = counts.index(min(counts))
        firsts = [number - rarest for number in positions[wanted[rarest]] if number >= rarest]
        return [first for first in firsts if self.stems[first : first + len(run)] == run]

    def spans(self, start: int, end: int) -> list[Span]:
        """The raw spans that hold `plain[start:end]`: several where markup comes between its words."""
        found: list[Span] = []
        for piece in range(max(0, bisect_right(self._starts, start) - 1), bisect_left(self._starts, end)):
            raw_start, raw_end = self._raw_spans[piece]
            shift = raw_start - self._starts[piece]
            low, high = max(raw_start, start + shift), min(raw_end, end + shift)
            if low >= high:
                continue
            if found and self.raw[found[-1][1] : low].isspace():
                low = found.pop()[0]
            found.append((low, high))
        return found

    def position_of(self, raw_offset: int) -> int:
        """The position of a raw offset; for one inside markup, that of the next words."""
        piece = bisect_right(self._raw_spans.ends, raw_offset)
        if piece == len(self._starts):
            return len(self.plain)
        return self._starts[piece] + max(0, raw_offset - self._raw_spans[piece][0])

    def _without_markup(self, edges: list[int]) -> str:
        parts: list[str] = []
        raw, length, position, gap = self.raw, 0, 0, ""
        for start, end in [*(markup_spans(raw) if self.source != "url" else ()), (len(raw), len(raw))]:
            between = raw[position:start]
            if between == "\n":  # most lines both open and close with markup
                gap, between = between, ""
            for line in between.splitlines(keepends=True):
                if piece := line.strip():
                    indent = line.index(piece[0])
                    gap = (gap or " " * bool(indent)) if parts else ""
                    if gap == "\n" and raw[position - 1] == '"' and _runs_on(raw, edges[-1], position):
                        gap = " " * (piece[0] not in _CLOSING)
                    self._starts.append(length + len(gap))
                    edges += position + indent, position + indent + len(piece)
                    parts += gap, piece
                    length += len(gap) + len(piece)
                    gap = ""
                if line[-1].isspace():
                    gap = "\n" if line[-1] == "\n" else gap or " "
                position += len(line)
            if gap != "\n":
                gap = separator(raw[start:end]) or gap
            position = end
        return "".join(parts)


def _runs_on(raw: str, end: int, start: int) -> bool:
    """Whether two nodes of an accessibility tree are parts of one sentence, which a link has cut."""
    return raw.count("\n", end, start) == 1 and bool(_BREAKS_OFF.match(raw, end) or _GOES_ON.match(raw, start))


def nearest(numbers: Sequence[int], target: int) -> int:
    """The one of these sorted word numbers that is nearest to `target`."""
    after = min(bisect_left(numbers, target), len(numbers) - 1)
    return numbers[after - 1] if after and target - numbers[after - 1] <= numbers[after] - target else numbers[after]
