"""One try at a page: a new browser context behind its own guard, and a deadline that holds even if the page hangs."""

import asyncio
from collections.abc import Coroutine
from contextlib import AsyncExitStack
from dataclasses import dataclass
from typing import Any, TypeVar

from playwright.async_api import Error

from hansel.errors import TransientError
from hansel_replayer.browser.session import Session
from hansel_replayer.restore.navigation import Navigator
from hansel_replayer.restore.restraint import Restraint

T = TypeVar("T")


@dataclass(frozen=True)
class Attempt:
    session: Session
    navigator: Navigator
    restraint: Restraint
    opened: AsyncExitStack

    async def close(self) -> None:
        await self.opened.aclose()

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
