"""Work that a process repeats in the background."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import timedelta

import structlog

from hansel.errors import TransientError

log = structlog.get_logger()


@dataclass(frozen=True)
class Chore:
    """A round that fails is logged, and the next one runs as usual."""

    work: Callable[[], Awaitable[object]]
    every: timedelta
    wait_first: bool = False
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    """Set it to start the next round at once."""


@asynccontextmanager
async def running(*chores: Chore) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(_repeat(chore)) for chore in chores]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _repeat(chore: Chore) -> None:
    if chore.wait_first:
        await _pause(chore)
    while True:
        try:
            await chore.work()
        except TransientError as error:
            log.warning("a chore has to wait", reason=str(error))
        except Exception:
            log.exception("a chore failed")
        await _pause(chore)


async def _pause(chore: Chore) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(chore.every.total_seconds()):
            await chore.wake.wait()
    chore.wake.clear()
