"""One try at a page: a guard, a new browser context behind it, and a deadline that holds even if the page hangs."""

import asyncio
from collections.abc import Coroutine
from contextlib import AsyncExitStack
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from playwright.async_api import Error

from hansel.egress import EgressPolicy
from hansel.errors import TransientError
from hansel.settings import Settings
from hansel_replayer.browser.guard import Guard
from hansel_replayer.browser.pacing import Pacer
from hansel_replayer.browser.session import Session
from hansel_replayer.browser.warm import WarmBrowser
from hansel_replayer.restore.navigation import Navigator
from hansel_replayer.restore.restraint import Restraint

T = TypeVar("T")

MEGABYTE = 1_000_000


@dataclass(frozen=True)
class Workshop:
    """What all attempts share."""

    settings: Settings
    browser: WarmBrowser
    policy: EgressPolicy
    pacer: Pacer


class Attempt:
    """Use as an async context manager. It may be closed early."""

    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._opened = AsyncExitStack()

    async def __aenter__(self) -> Self:
        workshop, settings = self._workshop, self._workshop.settings
        async with AsyncExitStack() as opened:
            guard = await opened.enter_async_context(Guard(workshop.policy, settings.replay_max_transfer_mb * MEGABYTE))
            context = await workshop.browser.new_context(guard)
            opened.push_async_callback(workshop.browser.close_context, context)
            self.session = Session(context, guard, settings.replay_patience, load_seconds=settings.replay_timeout / 3)
            self._opened = opened.pop_all()
        self.navigator = Navigator(self.session, workshop.policy, workshop.pacer)
        self.restraint = Restraint(self.session)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._opened.aclose()

    async def within(self, seconds: float, work: Coroutine[Any, Any, T]) -> T:
        """The result of `work`. TimeoutError closes the attempt; TransientError means that the browser failed.

        A call to a hung page never returns and cannot safely be cancelled, so its context is closed under it first.
        """
        task = asyncio.create_task(work)
        lost = asyncio.create_task(self.session.lost.wait())
        try:
            await asyncio.wait([task, lost], timeout=max(seconds, 0), return_when=asyncio.FIRST_COMPLETED)
            if lost.done():
                raise TransientError("the browser crashed during the replay")
            if not task.done():
                raise TimeoutError
            return task.result()
        except Exception as error:
            # Playwright raises a bare Exception once its driver has died.
            if isinstance(error, Error) or type(error) is Exception:
                raise TransientError(f"the browser failed: {str(error).splitlines()[0][:200]}") from error
            raise
        finally:
            lost.cancel()
            if not task.done():
                await self.close()
                task.cancel()
            await asyncio.gather(task, lost, return_exceptions=True)
