"""Measures how each cue stands to each of several places on the pages."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hansel_extractor.local.support.weighing.cues import Cue
from hansel_extractor.local.support.weighing.sheet import Numbers, Sheet, Spans

Floats = NDArray[np.float32]

_REACH = 60
_SIDES = np.array([-1, 0], np.int32)[:, None, None]
"""Arrays of three axes are by side (the cue before the place, then after it), by place and by cue."""
_IS_BEFORE = _SIDES < 0


class Signals:
    """The cues of one fact, ready to be measured against any place."""

    def __init__(self, cues: Sequence[Cue], sheet: Sheet) -> None:
        self._sheet = sheet
        self._counts = np.array([cue.spans.shape[1] for cue in cues])
        self._firsts, self._afters = np.concatenate([cue.spans for cue in cues], axis=1)
        self._cue = np.arange(len(cues)).repeat(self._counts)
        # Each cue gets a number range of its own, so that one sorted array can be searched for all of them.
        self._bases = np.arange(len(cues)) * (len(sheet.passage) + 1)
        self._keys = self._firsts + self._bases[self._cue]
        self._in_passage = self._tally(sheet.passage[self._firsts])
        self._promise = np.array([cue.promise for cue in cues]) / np.sqrt(self._in_passage.max(axis=0))

    def rarest_places(self, most: int) -> Numbers:
        """The first words of the cues' occurrences. Where there are too many, those of the rarest cues."""
        return np.take(self._firsts, self._counts[self._cue].argsort(kind="stable")[:most])

    def heat(self, places: Spans) -> Floats:
        """For each place, roughly how much of the cues lies near it."""
        found, gap, is_there = self._nearest(places)
        nearness = (is_there & (gap < _REACH)) / (1 + gap / 5)
        # What follows in a later line is more often the start of the next item.
        is_in_line = self._sheet.line[self._firsts[found[1]]] == self._sheet.line[places[0]][:, None]
        heat: Floats = np.maximum(nearness[0], nearness[1] * (0.6 + 0.3 * is_in_line)) @ self._promise
        return heat

    def measure(self, places: Spans, peers: Spans) -> dict[str, Floats]:
        """Named measures by place and cue. `peers` are all the places that could hold such a fact."""
        sheet = self._sheet
        found, gap, is_there = self._nearest(places)
        cue_first, cue_last = self._firsts[found], self._afters[found] - 1
        first, last = places[0][:, None], places[1][:, None] - 1
        low, high = np.where(_IS_BEFORE, cue_last, last), np.where(_IS_BEFORE, first, cue_first)
        line, cue_line = sheet.line[first], sheet.line[cue_first]
        top, bottom = sheet.line[low], sheet.line[high]
        lines = np.abs(bottom - top)
        breaks = np.abs(sheet.pauses[high] - sheet.pauses[low] + sheet.stops[high] - sheet.stops[low])
        peer_firsts = np.concatenate([[-_REACH * 9], peers[0], [len(sheet.passage) + _REACH * 9]])
        peers_between = np.maximum(0, peer_firsts.searchsorted(high) - peer_firsts.searchsorted(low, "right"))
        beyond = np.array(
            [
                peer_firsts[peer_firsts.searchsorted(cue_first[0]) - 1],
                peer_firsts[peer_firsts.searchsorted(cue_last[1], "right")],
            ]
        )
        beyond_gap = np.abs(beyond - cue_first)
        cue_start, cue_end = sheet.line_start[cue_line], sheet.line_start[cue_line + 1]
        column = sheet.bars[first] - sheet.bars[sheet.line_start[line]]
        by_side = {
            "there": is_there,
            "touches": gap == 0,
            "close": 1 / (1 + gap / 3),
            "near": 1 / (1 + gap / 20),
            "same line": lines == 0,
            "lines near": 1 / (1 + lines / 3),
            "same sentence": (lines == 0) & (sheet.stops[high] == sheet.stops[low]),
            "same phrase": (lines == 0) & (gap < 4) & (breaks == 0),
            "few pauses": 1 / (1 + breaks),
            "no peer between": peers_between == 0,
            "few peers between": 1 / (1 + peers_between / 3),
            "peer beyond is near": 1 / (1 + beyond_gap / 4),
            "peer beyond is in its line": (cue_start <= beyond) & (beyond < cue_end),
            "same round": sheet.round_ends[top] > bottom,
            "first of its kind": np.array([sheet.previous_like[line] < top[0], sheet.next_like[line] > bottom[1]]),
            "cue opens a line": cue_first == cue_start,
            "cue's line is short": 1 / (1 + np.abs(cue_end - cue_start - (cue_last - cue_first + 1)) / 4),
            "cue has a colon": sheet.has_colon[cue_last],
            "same column": (column > 0) & (sheet.bars[cue_first] - sheet.bars[cue_start] == column) & (lines > 0),
        }
        passage = sheet.passage[places[0]]
        count, page, passages = self._in_passage[passage], sheet.page[passage], sheet.passage[self._firsts]
        return {
            **{
                f"{name}, {side}": (values * is_there)[n]
                for name, values in by_side.items()
                for n, side in enumerate(("before", "after"))
            },
            "inside": self._keys.searchsorted(last + self._bases, "right")
            > self._keys.searchsorted(first + self._bases),
            "rare here": (count > 0) / np.sqrt(np.maximum(count, 1)),
            "rare anywhere": np.broadcast_to(1 / np.sqrt(self._in_passage.max(axis=0)), count.shape),
            "on the page": self._tally(sheet.page[passages])[page] > 0,
            "in the page's heading": self._tally(sheet.page[passages], sheet.is_heading[passages])[page] > 0,
        }

    def _nearest(self, places: Spans) -> tuple[Numbers, Numbers, NDArray[np.bool_]]:
        """Each cue's nearest occurrence on each side, the words up to it, and whether it is in the same passage."""
        found = self._keys.searchsorted(places[:, :, None] + self._bases) + _SIDES
        is_within = (found >= 0) & (found < len(self._keys))
        found *= is_within
        gap = np.array([places[0][:, None] - self._afters[found[0]], self._firsts[found[1]] - places[1][:, None]])
        is_there = self._sheet.passage[self._firsts[found]] == self._sheet.passage[places[0]][:, None]
        return found, np.abs(gap), is_there & is_within & (self._cue[found] == np.arange(len(self._bases))) & (gap >= 0)

    def _tally(self, groups: Numbers, weights: NDArray[np.bool_] | None = None) -> Numbers:
        """How often each cue occurs in each passage, or on each page."""
        cues, size = len(self._bases), len(self._sheet.passages)
        return np.bincount(groups * cues + self._cue, weights, size * cues).reshape(size, cues)
