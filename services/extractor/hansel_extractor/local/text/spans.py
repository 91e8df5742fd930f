"""A compact list of spans. A long run has millions, and as tuples they would take ten times the memory."""

from array import array
from collections.abc import Iterable
from itertools import chain

from hansel.markup import Span


class SpanList:
    """Spans in order."""

    def __init__(self, spans: Iterable[Span]) -> None:
        edges = array("I", chain.from_iterable(spans))
        self.starts, self.ends = edges[::2], edges[1::2]

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, number: int) -> Span:
        return self.starts[number], self.ends[number]
