"""A table, and the lines of a page that it is read from."""

import re
from typing import NamedTuple

from hansel.markup import Span
from hansel_extractor.local.text.passage import Passage

_LINE = re.compile(r"[^\n]++")
_REACH = 2500


class Table(NamedTuple):
    """Where the headings and the cells stand in a passage."""

    rows: list[Span]
    columns: list[Span]
    cells: list[list[Span]]

    def cell_at(self, position: int) -> tuple[int, int] | None:
        """The row and the column that hold `position`."""
        found = (
            (row, column)
            for row, cells in enumerate(self.cells)
            for column, (start, end) in enumerate(cells)
            if start <= position < end
        )
        return next(found, None)


class Lines:
    """The lines around a position."""

    def __init__(self, passage: Passage, position: int) -> None:
        start = passage.line_at(max(0, position - _REACH))[0]
        matches = list(_LINE.finditer(passage.plain, start, position + _REACH))
        self.texts = [match[0] for match in matches]
        self.spans = [match.span() for match in matches]
        self.own = passage.lines_between(matches[0].start(), position)
        """The number of the line that holds the position."""
