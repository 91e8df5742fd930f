"""Decides whether quoted words are still on a page, have changed, or are gone.

The words around the quote in the log matter as much as the quote. They tell "$12" for adults from "$12" for children,
and an item that has changed from a look-alike that was on the page all along.
"""

import math
from collections import Counter
from dataclasses import dataclass
from difflib import Match, SequenceMatcher
from functools import cached_property

from rapidfuzz.distance import Levenshtein

from hansel.contracts.snapshot import Drift
from hansel_replayer.check.words import Words

Run = tuple[int, int]

_CONTEXT = 8
_SHORT_QUOTE = 4
_MAX_WINDOWS = 40
_MAX_GAP = 12
_MIN_SHARE = 0.5


@dataclass(frozen=True)
class Placing:
    """What became of a quote, and the run of today's words that shows it."""

    drift: Drift
    run: Run | None = None
    share: float = 1.0
    """How much of what identifies the quote was found."""


@dataclass(frozen=True)
class Comparison:
    """Words `first` up to `last` of the `logged` page, held against `today`'s."""

    logged: Words
    first: int
    last: int
    today: Words
    open_ended: bool = False
    """The quote was cut in the middle of its last word."""

    def place(self) -> Placing:
        runs = self.today.find(self._quote, self.open_ended)
        best = max(runs, key=self._agreement, default=None)
        # A bare value may be on the page by chance, so what follows its label counts for more.
        if len(self._naming) <= 2 and (labelled := self._after_label()):
            if any(labelled[0] <= run[0] and run[1] <= labelled[1] for run in runs):
                return Placing("same", next(run for run in runs if labelled[0] <= run[0]))
            if best is None or self._agreement(best) < self._agreement(labelled):
                return Placing("changed", labelled)
        if best and not self._is_anothers(best):
            return Placing("same", best)
        if best is None and (aligned := self._align()):
            return aligned
        if best is None and len(self._quote) <= _SHORT_QUOTE and (labelled := self._after_label()):
            return Placing("changed", labelled)
        return Placing("gone")

    @cached_property
    def _quote(self) -> list[str]:
        return self.logged.keys[self.first : self.last]

    @cached_property
    def _naming(self) -> list[int]:
        """The places in the quote of the words that say what it is about, as against its values."""
        indexes = range(len(self._quote))
        return [i for i in indexes if not self.logged.is_number(self.first + i) and self._quote[i].isalnum()]

    @cached_property
    def _weights(self) -> list[float]:
        """A word that the logged page repeats, such as "month" in a list of rents, identifies little."""
        counts = Counter(self.logged.keys)
        naming = set(self._naming)
        return [
            (1 if i in naming else 0.3) * min(len(key), 4) / 4 / math.sqrt(counts[key])
            for i, key in enumerate(self._quote)
        ]

    def _agreement(self, run: Run) -> int:
        """How many words on either side of `run` are those that stood around the quote. Those before count double."""
        before = _shared(
            self.logged.keys[: self.first][: -_CONTEXT - 1 : -1], self.today.keys[: run[0]][: -_CONTEXT - 1 : -1]
        )
        after = _shared(self.logged.keys[self.last : self.last + _CONTEXT], self.today.keys[run[1] : run[1] + _CONTEXT])
        return 2 * before + after

    def _is_anothers(self, run: Run) -> bool:
        """Whether `run` is only a second occurrence of a short quote, which the log showed in that other place too."""
        if len(self._naming) > 2 or self._has_own_label(run):
            return False
        rivals = [found for found in self.logged.find(self._quote) if found[0] != self.first]
        numeric = len(self._naming) < len(self._quote)
        return numeric and any(
            Comparison(self.logged, *rival, self.today)._agreement(run) > self._agreement(run) for rival in rivals
        )

    def _has_own_label(self, run: Run) -> bool:
        return (
            self.first > 1
            and self.logged.keys[self.first - 2 : self.first] == self.today.keys[max(run[0] - 2, 0) : run[0]]
        )

    def _after_label(self) -> Run | None:
        """Today's words in the quote's place: after the words that led up to it, or before those that ended its line."""
        lead = self._unique([(self.first - size, self.first) for size in range(1, _CONTEXT + 1) if size <= self.first])
        if lead is None:
            return self._before_label()
        start = lead[1]
        if start >= len(self.today):
            return None
        _, end = self.today.line_around(start, start + 1, len(self._quote) + _SHORT_QUOTE)
        following = self.logged.keys[self.last : self.last + 2]
        end = next((i for i in range(start, end) if following and self.today.keys[i : i + 2] == following), end)
        return (start, end) if end > start and self._could_replace((start, end)) else None

    def _before_label(self) -> Run | None:
        if self.logged.starts_line(self.last):
            return None
        _, line_end = self.logged.line_around(self.first, self.last, _CONTEXT)
        tail = self._unique([(self.last, end) for end in range(self.last + 1, line_end + 1)])
        if tail is None or self.today.starts_line(tail[0]):
            return None
        run = self.today.line_around(tail[0] - 1, tail[0], len(self._quote) - 1)[0], tail[0]
        return run if self._could_replace(run) else None

    def _unique(self, labels: list[Run]) -> Run | None:
        """Where the first of `labels` that names one place in the log stands today, if it still names one."""
        for first, last in labels:
            keys = self.logged.keys[first:last]
            worded = any(not self.logged.is_number(i) and len(self.logged.keys[i]) > 2 for i in range(first, last))
            if worded and len(self.logged.find(keys, limit=2)) == 1 and len(runs := self.today.find(keys, limit=2)) < 2:
                return runs[0] if runs else None
        return None

    def _could_replace(self, run: Run) -> bool:
        """Whether `run` is a new value, and not just what came next and has moved up."""
        keys = self.today.keys[slice(*run)]
        if "".join(self._quote) in "".join(keys):
            return True
        if any(self.today.is_number(i) for i in range(*run)) and not any(
            len(key) > 3 and key.isalpha() for key in keys
        ):
            return len(self._naming) < len(self._quote)
        return not self.logged.find(self.today.keys[run[0] : run[1] + (len(keys) <= 3) * 2], limit=1) and not (
            self.logged.keys[self.last : self.last + len(keys)] == keys
        )

    def _align(self) -> Placing | None:
        """The stretch of today's page that has most of the quote's telling words, in order."""
        placings = [placing for window in self._windows() if (placing := self._judge(*window))]
        return max(
            placings,
            key=lambda p: (p.drift == "same", round(p.share, 2), self._agreement(p.run or (0, 0))),
            default=None,
        )

    def _windows(self) -> list[Run]:
        counts = Counter(self.today.keys)
        rarest = sorted((i for i, key in enumerate(self._quote) if counts[key]), key=lambda i: counts[self._quote[i]])
        seeds = {self._quote[i]: i for i in reversed(rarest[:4])}
        starts = sorted(
            ((counts[key], at - seeds[key]) for at, key in enumerate(self.today.keys) if key in seeds),
        )
        distinct = list(dict.fromkeys(start for _, start in starts))[:_MAX_WINDOWS]
        size = len(self._quote)
        return [(max(start - slack, 0), start + size + slack) for start in distinct for slack in (1, _MAX_GAP)]

    def _judge(self, start: int, end: int) -> Placing | None:
        window = [self._respelled(index) for index in range(start, min(end, len(self.today)))]
        blocks = SequenceMatcher(None, self._quote, window, autojunk=False).get_matching_blocks()[:-1]
        blocks = self._coherent([Match(block.a, block.b + start, block.size) for block in blocks])
        matched = {i for block in blocks for i in range(block.a, block.a + block.size)}
        if not blocks:
            return None
        run = blocks[0].b, blocks[-1].b + blocks[-1].size
        if len(matched) == len(self._quote) and self._gaps_are_idle(blocks):
            return Placing("same", run)
        share = sum(self._weights[i] for i in matched) / sum(self._weights)
        run = self._widened(blocks)
        kept_subject = blocks[0].a == 0 and self._names_one_thing(blocks[0].size)
        if (share < _MIN_SHARE and not kept_subject) or not matched & set(self._naming) or self._was_there(run):
            return None
        return Placing("changed", run, share)

    def _respelled(self, index: int) -> str:
        """Today's word, or the quote's own where that is the same long word with one letter misread."""
        key = self.today.keys[index]
        if len(key) < 7 or key in self._quote or self.today.is_number(index) or key in self._logged_keys:
            return key
        return next((word for word in self._quote if Levenshtein.distance(word, key, score_cutoff=1) <= 1), key)

    @cached_property
    def _logged_keys(self) -> frozenset[str]:
        return frozenset(self.logged.keys)

    def _coherent(self, blocks: list[Match]) -> list[Match]:
        """The weightiest group of `blocks` with no other item of the logged page lying between them."""
        groups: list[list[Match]] = []
        for block in blocks:
            gap = self.today.keys[groups[-1][-1].b + groups[-1][-1].size : block.b] if groups else []
            skipped = block.a - groups[-1][-1].a - groups[-1][-1].size if groups else 0
            strays = len(gap) > skipped + 1 and any(
                self.logged.find(gap[i : i + 3], limit=1) for i in range(len(gap) - 2)
            )
            if not groups or strays:
                groups.append([])
            groups[-1].append(block)
        return max(groups, key=lambda group: sum(sum(self._weights[b.a : b.a + b.size]) for b in group), default=[])

    def _gaps_are_idle(self, blocks: list[Match]) -> bool:
        """Whether today's extra words fall only between the quote's lines, where a log may have left things out."""
        return all(
            self.logged.starts_line(self.first + block.a)
            and not (
                self._opens_with_value(block) and any(map(self.today.is_number, range(before.b + before.size, block.b)))
            )
            for before, block in zip(blocks, blocks[1:], strict=False)
        )

    def _opens_with_value(self, block: Match) -> bool:
        return block.a not in self._naming

    def _names_one_thing(self, size: int) -> bool:
        """Whether the quote's first `size` words are a name that the log had once: its subject."""
        named = sum(i < size for i in self._naming)
        whole_line = self.logged.starts_line(self.first) and named >= 1
        return (
            (named >= 2 or whole_line)
            and len(self.logged.find(self._quote[:size], limit=2)) == 1
            and len("".join(self._quote[:size])) > 4
        )

    def _widened(self, blocks: list[Match]) -> Run:
        """The matched words, with those that have replaced the quote's first or last."""
        start, end = blocks[0].b, blocks[-1].b + blocks[-1].size
        lost_before, lost_after = blocks[0].a, len(self._quote) - blocks[-1].a - blocks[-1].size
        if lost_before:
            start -= start > 0 and self.today.starts_line(start) and self.logged.starts_line(self.first + lost_before)
            start = self.today.line_around(start, end, lost_before)[0]
        if lost_after:
            end += end < len(self.today) and self.today.starts_line(end) and not self._was_there((end, end + 3))
            end = self.today.line_around(start, end, lost_after + _SHORT_QUOTE * self.logged.starts_line(self.last))[1]
        return start, end

    def _was_there(self, run: Run) -> bool:
        """Whether the log showed these very words elsewhere, or most of them: then they are another item's."""
        keys = self.today.keys[slice(*run)]
        if any(not self.first <= first < self.last for first, _ in self.logged.find(keys)):
            return True
        head = self.today.keys[run[0] : run[0] + 3]
        return (
            len(keys) > 3
            and head != self._quote[:3]
            and not self.today.is_number(run[0] + 1)
            and any(
                not self.first <= first < self.last and self.logged.starts_line(first)
                for first, _ in self.logged.find(head)
            )
        )


def _shared(first: list[str], second: list[str]) -> int:
    """The length of the common start of two lists."""
    return next(
        (i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), min(len(first), len(second))
    )
