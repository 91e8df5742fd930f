"""Splits an answer into statements by its layout: prose, lists, tables or JSON."""

import re
from collections.abc import Iterator
from itertools import pairwise

from hansel_extractor.local.claims.claim import Statement
from hansel_extractor.local.claims.records import record_statements
from hansel_extractor.local.claims.sentences import sentence_spans
from hansel_extractor.local.claims.wrapping import unwrapped

_LINE = re.compile(r"```(?!json|text|markdown)[a-z]{1,12}\n(?:[^`]|`(?!``))*+|[^\n]+")
"""A line, or a whole block of program code."""
_MARKER = re.compile(
    r"(?P<indent>[ \t]*+)(?:(?P<heading>#{1,6}) (?:\d{1,3}\. )?|(?P<bullet>[-*•+–] ++|(?:\*\*)?\d{1,3}[.)] ++)|> ?)?"
)
_RULE = re.compile(r"[\s|:*=_-]*+|\s*+```\w*+\s*+|```\w++\n.*+", re.DOTALL)
_ITEM_NUMBER = re.compile(r"(?<!\S)(\d{1,2})[.)] (?=\S)")
_CELL = re.compile(r"[^|\s](?:[^|]*[^|\s])?")
_RECORD = re.compile(r"""(?:^|(?<=[:.] ))[ \t]*+(?:\{\s*+["']|\[\s*+["'{\[])""", re.MULTILINE)


def statements(answer: str) -> Iterator[Statement]:
    """The statements of `answer`, in order."""
    text, offsets = unwrapped(answer)
    for statement in _statements(text):
        statement.start, statement.end = offsets[statement.start], offsets[statement.end]
        yield statement


def _statements(answer: str) -> Iterator[Statement]:
    record = _RECORD.search(answer)
    end = max(answer.rfind("}"), answer.rfind("]")) + 1
    if record and end > record.start():
        yield from _line_statements(answer, 0, record.start())
        yield from record_statements(answer, record.start(), end)
        yield from _line_statements(answer, end, len(answer))
    else:
        yield from _line_statements(answer, 0, len(answer))


def _line_statements(answer: str, start: int, end: int) -> Iterator[Statement]:
    outline: list[tuple[int, Statement]] = []
    header: list[str] | None = None
    for line in _lines(answer, start, end):
        if _RULE.fullmatch(line[0]):
            continue
        if line[0].count("|") >= 2 and line[0].lstrip().startswith("|"):
            cells = list(_CELL.finditer(answer, *line.span()))
            if header is None:
                header = [cell[0].strip("*") for cell in cells]
            else:
                yield from _row_statements(cells, header)
            continue
        header = None
        marker = _MARKER.match(answer, *line.span())
        assert marker is not None
        depth = _depth(marker, line[0])
        while outline and outline[-1][0] >= depth:
            outline.pop()
        first = None
        for low, high in sentence_spans(answer[marker.end() : line.end()]):
            low, high = low + marker.end(), high + marker.end()
            parent = outline[-1][1] if outline else None
            statement = Statement(answer[low:high], low, high, parent, listed=bool(marker["bullet"]))
            if first is not None and marker["bullet"]:
                statement.parent = first
            first = first or statement
            yield statement
        if first:
            outline.append((depth, first if marker["bullet"] else statement))


def _lines(answer: str, start: int, end: int) -> Iterator[re.Match[str]]:
    """The lines, with a line each for the items of a numbered list that runs on in one."""
    for line in _LINE.finditer(answer, start, end):
        if len(cuts := _item_starts(line)) < 2:
            yield line
            continue
        for low, high in pairwise([line.start(), *cuts, line.end()]):
            yield from _LINE.finditer(answer, low, high)


def _item_starts(line: re.Match[str]) -> list[int]:
    """Where "1. ", "2. " and so on stand, if the first opens the line or follows a colon."""
    starts: list[int] = []
    for number in _ITEM_NUMBER.finditer(line.string, *line.span()) if "\n" not in line[0] else ():
        may_open = number.start() == line.start() or line.string.endswith((": ", ". "), 0, number.start())
        if int(number[1]) == len(starts) + 1 and (starts or may_open):
            starts.append(number.start())
    return starts


def _depth(marker: re.Match[str], line: str) -> int:
    """A line's place in the outline: a smaller number holds the larger ones after it."""
    if marker["heading"]:
        return len(marker["heading"]) - 10
    if marker["bullet"]:
        return 10 + 2 * len(marker["indent"]) - (len(marker["bullet"].strip()) > 1)
    return 1 + 2 * len(marker["indent"]) + (10 if marker["indent"] else 0) - line.rstrip(" *").endswith(":")


def _row_statements(cells: list[re.Match[str]], header: list[str]) -> Iterator[Statement]:
    """Each cell, under the first cell of its row that has words."""
    named = next((cell for cell in cells if any(map(str.isalpha, cell[0]))), None)
    subject = None
    for cell, label in zip(cells, [*header, *[""] * len(cells)], strict=False):
        if named and cell.start() < named.start() and len(cell[0]) < 3:
            continue  # the row's number
        for low, high in sentence_spans(cell[0]):
            statement = Statement(
                cell[0][low:high], cell.start() + low, cell.start() + high, subject, label[:80], listed=True
            )
            subject = statement if cell is named and not low else subject
            yield statement
