"""Joins a reviewer's WebSocket to a live session on some replayer, through core NATS."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from uuid import UUID, uuid4

from fastapi import WebSocket, WebSocketDisconnect
from nats.aio.client import Client
from nats.aio.subscription import Subscription
from nats.errors import Error as NatsError
from nats.errors import NoRespondersError
from pydantic import ValidationError

from hansel.contracts import live
from hansel.contracts.live import Beat, Closed, Command, Leave, OpenReply, OpenRequest, Subjects
from hansel.settings import Settings

_OPEN_ATTEMPTS = 5
_ANSWER_SECONDS = 4
_MAX_PENDING_BYTES = 16 * live.MAX_FRAME_BYTES

_BUSY = Closed(reason="busy", message="Every live view is in use. Try again soon, or raise HANSEL_LIVE_SESSIONS.")
_NO_REPLAYER = Closed(reason="unavailable", message="No replayer offers live views. Run `hansel serve replayer`.")
_NO_ANSWER = Closed(reason="unavailable", message="No replayer answered. Try again soon.")
_LOST = Closed(reason="lost", message="The replayer has stopped answering. Start again to use another.")
_SIGNED_OUT = Closed(reason="denied", message="Your key or sign-in is no longer valid.")
_MALFORMED = Closed(reason="failed", message="The live view sent something that is not a command. Reload the page.")


class Relay:
    def __init__(self, socket: WebSocket, nats: Client, settings: Settings, project: str) -> None:
        self._socket = socket
        self._nats = nats
        self._project = project
        self._subjects = Subjects(settings.nats_prefix, project)
        self._patience = settings.lease_seconds

    async def run(self, run_id: UUID, page: int, is_still_allowed: Callable[[], Awaitable[bool]]) -> Closed | None:
        """Relays until either side ends. Gives the reason, unless it is that the reviewer has gone."""
        try:
            for _ in range(_OPEN_ATTEMPTS):
                # A new id each time, since a replayer that answers too late has still opened the last one.
                request = OpenRequest(session=uuid4(), project=self._project, run_id=run_id, page=page)
                async with self._listening(request.session) as output:
                    if await self._is_accepted(request):
                        return await self._relay(request.session, output, is_still_allowed)
        except NoRespondersError:
            return await self._why_no_seat()
        except NatsError:
            return _LOST
        return _NO_ANSWER

    @asynccontextmanager
    async def _listening(self, session: UUID) -> AsyncIterator[Subscription]:
        output = await self._nats.subscribe(self._subjects.output(session, "*"), pending_bytes_limit=_MAX_PENDING_BYTES)
        try:
            yield output
        finally:
            with suppress(NatsError):
                await self._command(session, Leave())
                await output.unsubscribe()

    async def _is_accepted(self, request: OpenRequest) -> bool:
        try:
            reply = await self._nats.request(
                self._subjects.opening, request.model_dump_json().encode(), _ANSWER_SECONDS
            )
        except TimeoutError:
            return False
        return OpenReply.model_validate_json(reply.data).accepted

    async def _why_no_seat(self) -> Closed:
        try:
            await self._nats.request(self._subjects.roll_call, b"", _ANSWER_SECONDS)
        except NatsError:
            return _NO_REPLAYER
        return _BUSY

    async def _relay(
        self, session: UUID, output: Subscription, is_still_allowed: Callable[[], Awaitable[bool]]
    ) -> Closed | None:
        jobs = (self._pass_commands(session), self._pass_output(session, output), self._beat(session, is_still_allowed))
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            return next(task for task in tasks if task.done()).result()
        except WebSocketDisconnect:
            return None
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _pass_commands(self, session: UUID) -> Closed | None:
        reader = live.command_reader()
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            try:
                command = reader.validate_json(message.get("text") or "")
            except ValidationError:
                return _MALFORMED
            await self._command(session, command)
        return None

    async def _pass_output(self, session: UUID, output: Subscription) -> Closed:
        frames = self._subjects.output(session, "frame")
        reader = live.notice_reader()
        while True:
            try:
                message = await output.next_msg(timeout=self._patience)
            except TimeoutError:
                return _LOST
            if message.subject == frames:
                await self._socket.send_bytes(message.data)
            elif isinstance(notice := reader.validate_json(message.data), Closed):
                return notice
            elif not isinstance(notice, Beat):
                await self._socket.send_text(message.data.decode())

    async def _beat(self, session: UUID, is_still_allowed: Callable[[], Awaitable[bool]]) -> Closed:
        while True:
            await self._command(session, Beat())
            await asyncio.sleep(self._patience / live.BEATS_A_LEASE)
            if not await is_still_allowed():
                return _SIGNED_OUT

    async def _command(self, session: UUID, command: Command) -> None:
        await self._nats.publish(self._subjects.commands(session), command.model_dump_json().encode())
