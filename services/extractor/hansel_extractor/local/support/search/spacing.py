"""Finds a figure whose thousands are set apart by plain spaces. Unasked, "3 912" is read as two cells of a table."""

import re
from collections.abc import Iterator
from dataclasses import replace

from hansel_extractor.local.support.search.mention import Mention
from hansel_extractor.local.support.search.witness import Witness
from hansel_extractor.local.values import Value, find_values

_MARGIN = 20
"""Room for a currency before the figure, and a unit after it."""


def spaced_out(value: Value, witness: Witness) -> Iterator[Mention]:
    """The values that have the whole part of `value` in groups of three."""
    if value.figure is None or not 1000 <= value.figure < 10**12:
        return
    spelling = f"{int(value.figure):,}".replace(",", " ")
    pattern = rf"(?<![\d.,])(?<!\d ){spelling}(?!\d| \d{{3}}\b)"
    for passage in (passage for passage in witness.passages if spelling in passage.plain):
        for match in re.finditer(pattern, passage.plain):
            start, end = match.span()
            low = max(0, start - _MARGIN)
            joined = passage.plain[low:start] + match[0].replace(" ", "\u00a0") + passage.plain[end : end + _MARGIN]
            for found in (each for each in find_values(joined) if each.start <= start - low < each.end):
                shown = replace(found, start=found.start + low, end=found.end + low)
                if not witness.is_echo(mention := Mention.of_span(passage, shown.start, shown.end, shown)):
                    yield mention
