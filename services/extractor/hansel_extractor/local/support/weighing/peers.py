"""Everything on a run's pages that could stand in the place of one sort of fact."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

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


def among(mentions: list[Mention], sheet: Sheet) -> Peers:
    return Peers(sheet.spans(mentions), mentions.__getitem__)


def names(sheet: Sheet) -> Peers:
    """The runs of capitalized words."""
    phrase = sheet.line + sheet.pauses + sheet.stops + sheet.bars
    is_in_a_name = sheet.is_capital.copy()
    small = sheet.occurrences(_JOINTS)[0].clip(1, len(phrase) - 2)
    is_in_a_name[small] |= (
        sheet.is_capital[small - 1] & sheet.is_capital[small + 1] & (phrase[small - 1] == phrase[small + 1])
    )
    joins = is_in_a_name[:-1] & is_in_a_name[1:] & (phrase[:-1] == phrase[1:]) & ~sheet.has_colon[:-1]
    firsts = np.flatnonzero(is_in_a_name & np.append(True, ~joins))
    lasts = np.flatnonzero(is_in_a_name & np.append(~joins, True))
    return _of_spans(np.stack([firsts, lasts + 1]), sheet)


def titles(sheet: Sheet) -> Peers:
    """The lines of a few words."""
    lines = np.stack([sheet.line_start[:-1], sheet.line_start[1:]])
    lengths = lines[1] - lines[0]
    return _of_spans(lines[:, (lengths >= 2) & (lengths <= 40)], sheet)


def codes(sheet: Sheet) -> Peers:
    """The versions, hashes, handles and telephone numbers."""
    texts = (passage for passage in sheet.passages if passage.source != "url")
    found = (Mention.of_span(passage, *match.span()) for passage in texts for match in _CODE.finditer(passage.folded))
    return among([mention for mention in found if mention.after > mention.first], sheet)


def _of_spans(spans: Spans, sheet: Sheet) -> Peers:
    kept = spans[:, ~sheet.is_heading[sheet.passage[spans[0]]]].astype(np.int32)
    return Peers(kept, lambda number: sheet.mention(*kept[:, number].tolist()))
