"""Offers this replayer's seats to whoever asks for a live view."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import structlog
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription
from nats.errors import Error as NatsError
from pydantic import ValidationError

from hansel.contracts.live import Closed, OpenReply, OpenRequest, Subjects
from hansel.runtime.backend import Backend
from hansel.settings import Settings
from hansel.store.reports import get_report
from hansel.store.trajectories import get_trajectory
from hansel_replayer.live.session import LiveSession, Restore
from hansel_replayer.replayer import Replayer, Restored

log = structlog.get_logger()

_QUEUE = "replayers"
_FAREWELL_SECONDS = 5


@asynccontextmanager
async def serve_live(backend: Backend, replayer: Replayer) -> AsyncIterator[None]:
    """Serves live views of stored runs until the block ends."""

    @asynccontextmanager
    async def restore(request: OpenRequest) -> AsyncIterator[Restored]:
        async with backend.read() as tx:
            report = await get_report(tx, request.project, request.run_id)
            trajectory = await get_trajectory(tx, request.project, request.run_id)
        async with replayer.open(trajectory, report, request.page) as restored:
            yield restored

    async with LiveHost(backend.bus.client, backend.settings, restore).serving():
        yield


class LiveHost:
    """Is in the queue group only while it has a free seat, so that a full replayer never hides a free one."""

    def __init__(self, nats: Client, settings: Settings, restore: Restore) -> None:
        self._nats = nats
        self._settings = settings
        self._restore = restore
        self._subjects = Subjects(settings.nats_prefix, "*")
        self._sessions: dict[LiveSession, asyncio.Task[None]] = {}
        self._seats = settings.live_sessions
        self._offer: Subscription | None = None
        self._offering = asyncio.Lock()

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        if not self._seats:
            yield
            return
        roll_call = await self._nats.subscribe(self._subjects.roll_call, queue=_QUEUE, cb=_say_present)
        await self._update_offer()
        try:
            yield
        finally:
            self._seats = 0
            with suppress(NatsError):
                await roll_call.unsubscribe()
            await self._update_offer()
            await self._end_sessions()

    async def _update_offer(self) -> None:
        async with self._offering:
            has_room = len(self._sessions) < self._seats
            with suppress(NatsError):
                if has_room and self._offer is None:
                    self._offer = await self._nats.subscribe(self._subjects.opening, queue=_QUEUE, cb=self._on_request)
                elif self._offer and not has_room:
                    offer, self._offer = self._offer, None
                    # Requests that are already on their way get a refusal, and so are made again at once.
                    await offer.drain()  # type: ignore[no-untyped-call]

    async def _on_request(self, message: Msg) -> None:
        try:
            request = OpenRequest.model_validate_json(message.data)
        except ValidationError:
            log.warning("ignored a malformed request for a live view")
            return
        # NATS permissions are given by subject, so the body may not name another project.
        if message.subject != Subjects(self._settings.nats_prefix, request.project).opening:
            log.warning("ignored a request for a live view of another project")
            return
        accepted = len(self._sessions) < self._seats
        if accepted:
            session = LiveSession(self._nats, self._settings, request)
            await session.listen()
            self._sessions[session] = asyncio.create_task(self._seat(session))
        await message.respond(OpenReply(accepted=accepted).model_dump_json().encode())

    async def _seat(self, session: LiveSession) -> None:
        try:
            await self._update_offer()
            await session.run(self._restore)
        finally:
            del self._sessions[session]
            await self._update_offer()

    async def _end_sessions(self) -> None:
        for session in self._sessions:
            session.end(Closed(reason="lost", message="The replayer is stopping. Start again to use another."))
        if tasks := list(self._sessions.values()):
            _, still_restoring = await asyncio.wait(tasks, timeout=_FAREWELL_SECONDS)
            for task in still_restoring:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)


async def _say_present(message: Msg) -> None:
    await message.respond(b"")
