"""Everything on a run's pages that could stand in the place of one sort of fact."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from hansel_extractor.local.claims import Fact
from hansel_extractor.local.support.case import Case, sort_of
from hansel_extractor.local.support.search.mention import Mention
from hansel_extractor.local.support.weighing.sheet import Sheet, Spans

_JOINTS = ("of", "van", "von", "de", "der")
_CODE = re.compile(
    r"\(\d{3}\) \d{3}-\d{4}"
    r"|(?<![\w./@-])(?=[\w.+-]{0,40}(?:[a-z]\d|\d[a-z]{2}|\w[/_@]\w|\d[.-]\d+[.-]\d))[\w./@+-]{5,80}+"
)


class Peers(NamedTuple):
    """Places in the order of the run."""

    spans: Spans
    mention: Callable[[int], Mention]


class PeerFinder:
    """Finds the peers of each sort once."""

    def __init__(self, case: Case, sheet: Sheet) -> None:
        self._case, self._sheet = case, sheet
        self._by_sort: dict[str, Peers] = {}

    def of(self, fact: Fact) -> Peers:
        value = fact.value
        sort = sort_of(value) if value else "title" if fact.is_a_title else fact.kind
        if sort not in self._by_sort:
            if value:
                found = self._among(m for passage in self._sheet.passages for m in self._case.peers(value, passage))
            else:
                found = {"title": self._titles, "code": self._codes, "name": self._names}[sort]()
            self._by_sort[sort] = found
        return self._by_sort[sort]

    def _names(self) -> Peers:
        """The runs of capitalized words."""
        sheet = self._sheet
        phrase = sheet.line + sheet.pauses + sheet.stops + sheet.bars
        is_in_a_name = sheet.is_capital.copy()
        joints = sheet.occurrences(_JOINTS)[0]
        joints = joints[(joints > 0) & (joints < len(phrase) - 1)]
        before, after = joints - 1, joints + 1
        is_in_a_name[joints] |= sheet.is_capital[before] & sheet.is_capital[after] & (phrase[before] == phrase[after])
        goes_on = is_in_a_name[:-1] & is_in_a_name[1:] & (phrase[:-1] == phrase[1:]) & ~sheet.has_colon[:-1]
        firsts = np.flatnonzero(is_in_a_name & np.append(True, ~goes_on))
        lasts = np.flatnonzero(is_in_a_name & np.append(~goes_on, True))
        return self._at(np.stack([firsts, lasts + 1]))

    def _titles(self) -> Peers:
        """The lines of a few words."""
        lines = np.stack([self._sheet.line_start[:-1], self._sheet.line_start[1:]])
        lengths = lines[1] - lines[0]
        return self._at(lines[:, (lengths >= 2) & (lengths <= 40)])

    def _codes(self) -> Peers:
        """The versions, hashes, handles and telephone numbers."""
        texts = (passage for passage in self._sheet.passages if passage.source != "url")
        return self._among(
            Mention.of_span(text, *match.span()) for text in texts for match in _CODE.finditer(text.folded)
        )

    def _among(self, mentions: Iterable[Mention]) -> Peers:
        kept = [mention for mention in mentions if mention.after > mention.first]
        return Peers(self._sheet.spans(kept), kept.__getitem__)

    def _at(self, spans: Spans) -> Peers:
        sheet = self._sheet
        kept = spans[:, ~sheet.is_heading[sheet.passage[spans[0]]]]
        return Peers(kept, lambda number: sheet.mention(*kept[:, number].tolist()))
