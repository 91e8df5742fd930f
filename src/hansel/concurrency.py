"""Works on a few items at once, in threads, and gives the results in the order of the items."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")


def in_order(
    work: Callable[[ItemT], ResultT], items: Iterable[ItemT], at_once: int
) -> Iterator[tuple[ItemT, Future[ResultT]]]:
    """Each item with its outcome. `items` is read only as far as needed, and a caller that stops waits for nothing."""
    started: deque[tuple[ItemT, Future[ResultT]]] = deque()
    threads = ThreadPoolExecutor(at_once)
    try:
        for item in items:
            started.append((item, threads.submit(work, item)))
            if len(started) == at_once:
                yield started.popleft()
        yield from started
    finally:
        threads.shutdown(wait=False)
