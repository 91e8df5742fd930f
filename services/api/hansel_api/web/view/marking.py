"""Cuts text into pieces at the edges of its highlights. Templates escape the pieces; no markup is built here."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

Span = tuple[int, int]


@dataclass(frozen=True)
class Mark:
    """A highlight over `text[start:end]`."""

    start: int
    end: int
    id: str
    kind: str


@dataclass(frozen=True)
class Piece:
    """A stretch of text that lies under the same marks throughout, in the order that they were given."""

    text: str
    marks: tuple[Mark, ...] = ()


def cut(
    text: str, marks: Sequence[Mark], hidden: Iterable[Span] = (), leave: Callable[[str], str] = lambda _: ""
) -> Iterator[Piece]:
    """The pieces of `text`, with what `leave` returns in place of each `hidden` span. Marks may overlap."""
    hiding: defaultdict[int, int] = defaultdict(int)
    for start, end in hidden:
        hiding[start] += 1
        hiding[end] -= 1
    edges = {0, len(text), *hiding, *(edge for mark in marks for edge in (mark.start, mark.end))}
    depth = 0
    for start, end in pairwise(sorted(edge for edge in edges if 0 <= edge <= len(text))):
        depth += hiding.get(start, 0)
        if shown := leave(text[start:end]) if depth else text[start:end]:
            yield Piece(shown, tuple(mark for mark in marks if mark.start <= start < mark.end))


def join(pieces: Iterable[Piece]) -> list[Piece]:
    """`pieces`, with neighbours that lie under the same marks made one."""
    joined: list[Piece] = []
    for piece in pieces:
        if joined and joined[-1].marks == piece.marks:
            joined[-1] = Piece(joined[-1].text + piece.text, piece.marks)
        else:
            joined.append(piece)
    return joined
