"""One live view, from the request to the last notice."""

import asyncio
import time
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress

import structlog
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription
from nats.errors import Error as NatsError
from pydantic import ValidationError

from hansel.contracts import live
from hansel.contracts.live import Beat, Closed, Drawn, Leave, Notice, OpenRequest, Ready, Subjects
from hansel.contracts.snapshot import Snapshot
from hansel.errors import HanselError
from hansel.settings import Settings
from hansel_replayer.live.screen import Screen
from hansel_replayer.live.window import Window
from hansel_replayer.replayer import Restored

Restore = Callable[[OpenRequest], AbstractAsyncContextManager[Restored]]


class LiveSession:
    def __init__(self, nats: Client, settings: Settings, request: OpenRequest) -> None:
        self._nats = nats
        self._settings = settings
        self._request = request
        self._subjects = Subjects(settings.nats_prefix, request.project)
        self._log = structlog.get_logger().bind(run_id=str(request.run_id), project=request.project, page=request.page)
        self._reader = live.command_reader()
        self._screen = Screen(self._send_frame, min(live.MAX_FRAME_BYTES, nats.max_payload))
        self._window: Window | None = None
        self._commands: Subscription | None = None
        self._ending: asyncio.Future[Closed] = asyncio.get_running_loop().create_future()
        self._began_at = self._heard_at = self._used_at = time.monotonic()

    async def listen(self) -> None:
        self._commands = await self._nats.subscribe(self._subjects.commands(self._request.session), cb=self._on_command)

    def end(self, closed: Closed) -> None:
        """The first reason stands."""
        if not self._ending.done():
            self._ending.set_result(closed)

    async def run(self, restore: Restore) -> None:
        """Returns once the browser context is closed. The reviewer is told of the end without waiting for that."""
        self._log.info("live view opened")
        keeper = asyncio.create_task(self._keep_time())
        try:
            async with restore(self._request) as restored:
                await self._show(restored)
        except HanselError as error:
            self.end(Closed(reason="failed", message=f"The page could not be opened. {error}"))
        except Exception:
            self._log.exception("live view failed")
        finally:
            self.end(Closed(reason="failed", message="The live view failed. The replayer's log says why."))
            await keeper
            if self._commands:
                with suppress(NatsError):
                    await self._commands.unsubscribe()
            self._log.info("live view closed", reason=self._ending.result().reason)

    async def _show(self, restored: Restored) -> None:
        snapshot = restored.snapshot
        if snapshot.status in ("refused", "unreachable"):
            self.end(Closed(reason="failed", message=f"The page could not be opened: {snapshot.reason}"))
        if self._ending.done():
            return
        size = restored.page.viewport_size or {"width": 0, "height": 0}
        await self._notify(Ready(width=size["width"], height=size["height"], caveat=_caveat(snapshot)))
        self._used_at = time.monotonic()
        self._window = Window(restored.page, self._screen, self._notify, self.end)
        await self._window.run_until(self._ending)

    async def _keep_time(self) -> None:
        interval = min(self._settings.lease_seconds, self._settings.live_idle_seconds) / live.BEATS_A_LEASE
        while not self._ending.done():
            await self._notify(Beat())
            await asyncio.wait([self._ending], timeout=interval)
            if overdue := self._overdue():
                self.end(overdue)
        await self._notify(self._ending.result())

    def _overdue(self) -> Closed | None:
        now, settings = time.monotonic(), self._settings
        if now - self._heard_at > settings.lease_seconds:
            return Closed(reason="lost", message="The replayer lost touch with this page.")
        if self._window and now - self._used_at > settings.live_idle_seconds:
            return Closed(reason="idle", message=f"Closed after {_spoken(settings.live_idle_seconds)} without use.")
        if now - self._began_at > settings.live_max_seconds:
            return Closed(reason="expired", message=f"Closed at the limit of {_spoken(settings.live_max_seconds)}.")
        return None

    async def _on_command(self, message: Msg) -> None:
        try:
            command = self._reader.validate_json(message.data)
        except ValidationError:
            self._log.warning("ignored a malformed live command")
            return
        self._heard_at = time.monotonic()
        if isinstance(command, Leave):
            self.end(Closed(reason="left", message="The live view is closed."))
        elif isinstance(command, Drawn):
            self._screen.note_drawn(command.frame)
        elif self._window and not isinstance(command, Beat):
            self._used_at = self._heard_at
            self._window.accept(command)

    async def _notify(self, notice: Notice) -> None:
        await self._publish(self._subjects.output(self._request.session, "notice"), notice.model_dump_json().encode())

    async def _send_frame(self, frame: bytes) -> None:
        await self._publish(self._subjects.output(self._request.session, "frame"), frame)

    async def _publish(self, subject: str, payload: bytes) -> None:
        # If NATS stays away, the silence ends the session on both sides.
        with suppress(NatsError):
            await self._nats.publish(subject, payload)


def _caveat(snapshot: Snapshot) -> str | None:
    if snapshot.status == "restored":
        return None
    opening = "The site blocked the replay" if snapshot.status == "blocked" else "The page is only partly restored"
    return f"{opening}: {snapshot.reason}"


def _spoken(seconds: float) -> str:
    return f"{seconds / 60:g} minutes" if seconds >= 120 else f"{seconds:g} seconds"
