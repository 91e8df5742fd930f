"""Lets one body of code serve both the sync and the async Playwright API.

The code is written as a coroutine that passes each Playwright result through `settled`. With the sync API nothing is
ever left to wait for, so the coroutine runs to its end in one step and needs no event loop.
"""

import inspect
from collections.abc import Awaitable, Coroutine
from typing import Any, TypeVar, cast

T = TypeVar("T")


async def settled(result: Awaitable[T]) -> T:
    """The code is typed for the async API. The sync one has given the value itself."""
    return await result if inspect.isawaitable(result) else cast(T, result)


def finish(work: Coroutine[Any, Any, object]) -> None:
    """Runs a coroutine that never suspends."""
    try:
        work.send(None)
    except StopIteration:
        return
    work.close()
    raise RuntimeError("a sync Playwright call returned something to wait for")
