"""What all attempts share: the browser, the egress policy and the pace. It keeps the next attempt ready."""

import asyncio
from contextlib import AsyncExitStack, suppress

from hansel.egress import EgressPolicy
from hansel.errors import HanselError, TransientError
from hansel.settings import Settings
from hansel_replayer.attempt import Attempt
from hansel_replayer.browser.guard import Guard
from hansel_replayer.browser.pacing import Pacer
from hansel_replayer.browser.session import Session
from hansel_replayer.browser.warm import WarmBrowser
from hansel_replayer.restore.navigation import Navigator
from hansel_replayer.restore.restraint import Restraint

MEGABYTE = 1_000_000


class Workshop:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.browser = WarmBrowser(settings)
        self.policy = EgressPolicy(settings.replay_allow)
        self._pacer = Pacer(settings.replay_host_rate)
        self._next: asyncio.Task[Attempt] | None = None

    async def start(self) -> None:
        await self.browser.start()
        self._next = asyncio.create_task(self._prepare())

    async def stop(self) -> None:
        ready, self._next = self._next, None
        if ready:
            with suppress(HanselError):
                await (await ready).close()
        await self.browser.stop()

    async def take(self) -> Attempt:
        """An attempt whose context has never been used, for the caller to close.

        Making a context takes about as long as a simple page does, so the next is made while this one works.
        """
        ready, self._next = self._next, asyncio.create_task(self._prepare())
        assert ready, "the workshop has not been started"
        with suppress(TransientError):
            attempt = await ready
            if await attempt.session.answers():
                return attempt
            await attempt.close()  # The browser died while it waited, which is no fault of this job.
        return await self._prepare()

    async def _prepare(self) -> Attempt:
        settings = self.settings
        async with AsyncExitStack() as opened:
            guard = await opened.enter_async_context(Guard(self.policy, settings.replay_max_transfer_mb * MEGABYTE))
            context = await self.browser.new_context(guard)
            opened.push_async_callback(self.browser.close_context, context)
            session = Session(context, guard, settings.replay_patience, load_seconds=settings.replay_timeout / 3)
            return Attempt(session, Navigator(session, self.policy, self._pacer), Restraint(session), opened.pop_all())
