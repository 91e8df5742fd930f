"""Finds the stretch of today's page that has most of a passage's telling words, in order."""

import math
from collections import Counter
from difflib import Match, SequenceMatcher
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from hansel_replayer.check.passages import Passage, Placing
from hansel_replayer.check.words import Run, Words

_MAX_STARTS = 40
_MAX_GAP = 12
_MIN_SHARE = 0.5
_MISREAD_LENGTH = 7


def align(passage: Passage, today: Words) -> Placing | None:
    """The best inexact match of `passage`, if any is the same thing and not merely the same kind of thing."""
    aligner = _Aligner(passage, today)
    placings = filter(None, map(aligner.judge, aligner.windows()))
    return max(
        placings, key=lambda p: (p.drift == "same", round(p.share, 2), passage.agreement(today, p.run)), default=None
    )


class _Aligner:
    def __init__(self, passage: Passage, today: Words) -> None:
        self._passage, self._keys, self._today = passage, passage.keys, today
        self._logged_counts = Counter(passage.page.keys)
        # A value, a short word or one that the page repeats, such as "month" in a list of rents, identifies little.
        self._weights = [
            (1 if i in passage.naming else 0.3) * min(len(key), 4) / math.sqrt(self._logged_counts[key])
            for i, key in enumerate(self._keys)
        ]

    def windows(self) -> list[Run]:
        """The stretches of today's page around the passage's rarest words, each tight and loose."""
        counts = Counter(self._today.keys)
        rarest = sorted((i for i, key in enumerate(self._keys) if counts[key]), key=lambda i: counts[self._keys[i]])
        seeds = {self._keys[i]: i for i in reversed(rarest[:4])}
        ranked = sorted((counts[key], at - seeds[key]) for at, key in enumerate(self._today.keys) if key in seeds)
        starts = list(dict.fromkeys(start for _, start in ranked))[:_MAX_STARTS]
        return [(max(start - slack, 0), start + len(self._keys) + slack) for start in starts for slack in (1, _MAX_GAP)]

    def judge(self, window: Run) -> Placing | None:
        words = [self._respelled(index) for index in range(window[0], min(window[1], len(self._today)))]
        found = SequenceMatcher(None, self._keys, words, autojunk=False).get_matching_blocks()[:-1]
        blocks = self._coherent([Match(block.a, block.b + window[0], block.size) for block in found])
        matched = {i for block in blocks for i in range(block.a, block.a + block.size)}
        if not matched & self._passage.naming:
            return None
        run = self._widened(blocks)
        if self._is_another_item(run):
            return None
        if len(matched) == len(self._keys) and all(self._gap_is_idle(*pair) for pair in pairwise(blocks)):
            return Placing("same", run)
        share = self._weight(blocks) / sum(self._weights)
        return Placing("changed", run, share) if share >= _MIN_SHARE or self._keeps_subject(blocks[0]) else None

    def _weight(self, blocks: list[Match]) -> float:
        return sum(sum(self._weights[block.a : block.a + block.size]) for block in blocks)

    def _respelled(self, index: int) -> str:
        """Today's word, or the passage's own where that is the same long word with one letter misread."""
        key = self._today.keys[index]
        if len(key) < _MISREAD_LENGTH or key in self._logged_counts or self._today.is_number(index):
            return key
        return next((word for word in self._keys if Levenshtein.distance(word, key, score_cutoff=1) <= 1), key)

    def _coherent(self, blocks: list[Match]) -> list[Match]:
        """The weightiest group of `blocks` with no other item of the logged page lying between them."""
        groups = [blocks[:1]]
        for before, block in pairwise(blocks):
            gap = self._today.keys[before.b + before.size : block.b]
            grew = len(gap) > block.a - before.a - before.size + 1
            if grew and any(self._passage.elsewhere(gap[i : i + 3]) for i in range(len(gap) - 2)):
                groups.append([])
            groups[-1].append(block)
        return max(groups, key=self._weight)

    def _gap_is_idle(self, before: Match, block: Match) -> bool:
        """Whether today's extra words fall between two lines, where a log leaves things out, and offer no new value."""
        gap = range(before.b + before.size, block.b)
        rival_value = block.a not in self._passage.naming and any(map(self._today.is_number, gap))
        return self._passage.page.starts_line(self._passage.first + block.a) and not rival_value

    def _keeps_subject(self, block: Match) -> bool:
        """Whether `block` is the passage's opening words, and they are a name or a label that the log had once."""
        subject = self._keys[: block.size]
        named = sum(i < block.size for i in self._passage.naming)
        # One word is a label only in a short line, such as "Adults $12".
        enough = named >= 2 or (named == 1 and len(self._passage.naming) <= 2)
        return block.a == 0 and enough and len("".join(subject)) > 4 and not self._passage.elsewhere(subject)

    def _widened(self, blocks: list[Match]) -> Run:
        """The matched words, with those that have replaced the passage's first or last."""
        today, logged = self._today, self._passage.page
        start, end = blocks[0].b, blocks[-1].b + blocks[-1].size
        if lost := blocks[0].a:
            if start > 0 and today.starts_line(start) and logged.starts_line(self._passage.first + lost):
                start -= 1
                lost -= 1
            start = today.line_around(start, end, lost)[0]
        if lost := len(self._keys) - blocks[-1].a - blocks[-1].size:
            if end < len(today) and today.starts_line(end) and not self._opens_another_item(end):
                end += 1
                lost -= 1
            end = today.line_around(start, end, lost + 4 * logged.starts_line(self._passage.last))[1]
        return start, end

    def _is_another_item(self, run: Run) -> bool:
        """Whether the log had these very words elsewhere, or a line that begins with them."""
        if self._passage.elsewhere(self._today.keys[slice(*run)]):
            return True
        head = self._today.keys[run[0] : run[0] + 3]
        return run[1] - run[0] > 3 and head != self._keys[:3] and self._opens_another_item(run[0])

    def _opens_another_item(self, index: int) -> bool:
        """A line that opens with a value names no item: a new price may well be one that another item had."""
        head = range(index, min(index + 3, len(self._today)))
        named = sum(self._today.keys[i].isalpha() and not self._today.is_number(i) for i in head) >= 2
        others = self._passage.elsewhere(self._today.keys[index : index + 3])
        return named and any(other.page.starts_line(other.first) for other in others)
