"""A compact list of spans. A long run has millions, and as tuples they would take ten times the memory."""

from array import array
from collections.abc import Iterable

from hansel.markup import Span


class SpanList:
    """Spans in order."""

    def __init__(self, edges: Iterable[int]) -> None:
        """`edges` are by turns a start and an end."""
        packed = array("I", edges)
        self.starts, self.ends = packed[::2], packed[1::2]

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, number: int) -> Span:
        return self.starts[number], self.ends[number]
