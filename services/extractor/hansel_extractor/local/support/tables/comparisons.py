"""Reads a comparison: a few like items side by side, and under them each feature once for every item."""

from collections.abc import Iterator
from itertools import takewhile

from hansel_extractor.local.support.search.mention import Mention
from hansel_extractor.local.support.tables.table import Lines, Table
from hansel_extractor.local.text.words import FIGURE

_MOST_ITEMS = 6
_MOST_LINES_OF_A_CELL = 3
_MOST_NAMES = 5
_OUTLINE = 5


def comparison_at(value: Mention, names: list[Mention]) -> Table | None:
    """The row that `value` stands in, if one of `names` heads a column above it."""
    passage = value.passage
    heads = [name for name in names if name.end < value.start and passage.line_at(name.start, 1)[0] == name.start]
    for name in heads[:_MOST_NAMES]:
        if not _has_a_like_neighbour(name):
            continue
        above = Lines(passage, name.start)
        columns = [above.spans[n] for n in _alike([text.partition(" ")[0] for text in above.texts], above.own, 0, 1)]
        lines = Lines(passage, value.start)
        for row in _rows(lines) if 2 <= len(columns) <= _MOST_ITEMS else ():
            if len(row) == len(columns) and columns[-1][1] < lines.spans[row[0]][0]:
                return Table([(0, 0)], columns, [[lines.spans[number] for number in row]])
    return None


def _has_a_like_neighbour(name: Mention) -> bool:
    """The items of a comparison share the first word of their names."""
    plain, (start, end) = name.passage.plain, name.passage.line_at(name.start, 60)
    word = plain[start:end].partition(" ")[0]
    return plain.startswith(word, end + 1) or (
        start > 0 and plain.startswith(word, name.passage.line_at(start - 1, 60)[0])
    )


def _rows(lines: Lines) -> Iterator[range]:
    """The ways in which the own line may be one of several like cells, each of one or more lines."""
    outlines = [FIGURE.sub("0", text[:20])[:_OUTLINE] for text in lines.texts]
    for size in range(1, _MOST_LINES_OF_A_CELL + 1):
        yield from (_alike(outlines, lines.own, before, size) for before in range(size))


def _alike(outlines: list[str], own: int, before: int, size: int) -> range:
    """The lines in the place of `own`, in each adjoining group of `size` lines that has the outline of its group."""

    def is_alike(number: int) -> bool:
        return outlines[number - before : number - before + size] == outlines[own - before : own - before + size]

    first = own - size * len(list(takewhile(is_alike, range(own - size, before - 1, -size))))
    return range(first, own + size * len(list(takewhile(is_alike, range(own, len(outlines), size)))), size)
