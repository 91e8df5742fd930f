"""An evidence page as the agent saw it: the logged text without element markup, and with its snippets marked."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from hansel.contracts.report import SnippetSource
from hansel.contracts.trajectory import Step
from hansel.markup import markup_spans, separator
from hansel_api.web.view.links import readable_url
from hansel_api.web.view.marking import Mark, Piece, cut, join
from hansel_api.web.view.quotes import Quote

Line = list[Piece]

_CONTEXT_LINES = 6
_SHORTEST_FOLD = 8
_OPENING_LINES = 30
_MOST_FOLDED_CHARACTERS = 100_000
_CHOSEN = re.compile(r"""[ \[_-](?:checked|pressed|selected)(?:(?:=|: )["']?true|(?=[\]>]|[ ]?/>|$))""", re.IGNORECASE)
_PICTURE = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[A-Za-z0-9+/=\s]+")


@dataclass(frozen=True)
class Stretch:
    """Consecutive lines. Those far from any snippet are folded away, and past a size left out."""

    lines: list[Line]
    folded: bool = False
    left_out: int = 0


@dataclass(frozen=True)
class Passage:
    """One field of one step."""

    step: int
    source: SnippetSource
    stretches: list[Stretch]


@dataclass(frozen=True)
class LoggedPage:
    address: list[Piece]
    title: list[Piece]
    passages: list[Passage]
    screenshot: str | None


def steps_to_show(page_steps: Sequence[int], quotes: Sequence[Quote]) -> list[int]:
    """The steps that `logged_page` needs: those quoted, and the first and last of the visit."""
    return sorted({*page_steps[:1], *page_steps[-1:], *(quote.snippet.step for quote in quotes)})


def logged_page(steps: Mapping[int, Step], quotes: Sequence[Quote]) -> LoggedPage:
    marks: dict[tuple[int, SnippetSource], list[Mark]] = {}
    for quote in sorted(quotes, key=lambda quote: quote.kind != "contradiction"):
        snippet = quote.snippet
        if snippet.step in steps:
            mark = Mark(snippet.start, snippet.end, snippet.id, quote.kind)
            marks.setdefault((snippet.step, snippet.source), []).append(mark)

    def shown(source: SnippetSource) -> list[int]:
        """The steps whose `source` is quoted, else the last that has one."""
        having = [index for index in sorted(steps) if getattr(steps[index], source)]
        return [index for index in having if (index, source) in marks] or having[-1:]

    def heading(source: SnippetSource) -> list[Piece]:
        # Every step of a page has the same address, and nearly always the same title, so one line takes all marks.
        texts = [(index, getattr(steps[index], source)) for index in shown(source)]
        same = [mark for index, text in texts if text == texts[-1][1] for mark in marks.get((index, source), [])]
        return join(cut(texts[-1][1], same)) if texts else []

    def passage(index: int, source: SnippetSource) -> Passage:
        return Passage(
            index, source, _fold(readable_lines(getattr(steps[index], source), marks.get((index, source), [])))
        )

    passages = [passage(index, "text") for index in shown("text")]
    extracts = [passage(i, "extracted") for i in shown("extracted") if (i, "extracted") in marks or not passages]
    quoted_text = any(source == "text" for _, source in marks)
    return LoggedPage(
        address=[Piece(readable_url(piece.text), piece.marks) for piece in heading("url")],
        title=heading("title"),
        passages=passages + extracts if quoted_text else extracts + passages,
        screenshot=screenshot_of(steps, quotes),
    )


def screenshot_of(steps: Mapping[int, Step], quotes: Sequence[Quote]) -> str | None:
    """The data URL of the last quoted step's screenshot, else of the last there is. SVG can hold script: never that."""
    quoted = {quote.snippet.step for quote in quotes}
    for index in sorted(steps, key=lambda index: (index in quoted, index), reverse=True):
        if (screenshot := steps[index].screenshot) and _PICTURE.fullmatch(screenshot):
            return screenshot
    return None


def readable_lines(text: str, marks: Sequence[Mark] = ()) -> list[Line]:
    """The lines of `text` that hold more than markup."""
    lines: list[Line] = [[]]
    # A tag stays where a snippet quotes from within it, since nothing else would be left to mark.
    markup = [
        (start, end) for start, end in markup_spans(text) if not any(start <= m.start and m.end <= end for m in marks)
    ]
    for piece in cut(text, marks, markup, _left_of):
        first, *rest = piece.text.split("\n")
        lines[-1].append(Piece(first, piece.marks))
        lines.extend([Piece(part, piece.marks)] for part in rest)
    trimmed = (_trim(join(line)) for line in lines)
    return [line for line in trimmed if line]


def _left_of(markup: str) -> str:
    """Whether a filter was on is often the whole question, so a chosen control keeps a tick."""
    return (" ✓" if _CHOSEN.search(markup) else "") + separator(markup)


def _trim(line: Line) -> Line:
    inked = [index for index, piece in enumerate(line) if piece.text.strip()]
    return line[inked[0] : inked[-1] + 1] if inked else []


def _fold(lines: list[Line]) -> list[Stretch]:
    marked = [number for number, line in enumerate(lines) if any(piece.marks for piece in line)]
    near = {number + offset for number in marked for offset in range(-_CONTEXT_LINES, _CONTEXT_LINES + 1)}
    near = near or set(range(_OPENING_LINES))
    stretches = []
    for is_near, numbers in groupby(range(len(lines)), key=near.__contains__):
        group = [lines[number] for number in numbers]
        stretches.append(Stretch(group) if is_near or len(group) < _SHORTEST_FOLD else _folded(group))
    return stretches


def _folded(lines: list[Line]) -> Stretch:
    size = 0
    for count, line in enumerate(lines):
        size += sum(len(piece.text) for piece in line)
        if size > _MOST_FOLDED_CHARACTERS:
            return Stretch(lines[:count], folded=True, left_out=len(lines) - count)
    return Stretch(lines, folded=True)
