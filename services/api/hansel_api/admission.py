"""Turns a caller away, with a time to come back, before it can swamp the fleet."""

import time

from starlette.requests import HTTPConnection

from hansel.contracts.access import Caller
from hansel.errors import TooManyRequestsError
from hansel.runtime.backend import Backend
from hansel.store.admission import count_backlog, spend_request

_RECOUNT_SECONDS = 1
_BACKLOG_WAIT_SECONDS = 10


class Admission:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._backlogs: dict[str, tuple[float, int]] = {}

    @staticmethod
    def of(connection: HTTPConnection) -> "Admission":
        """The app's own."""
        state = connection.app.state
        if not hasattr(state, "admission"):
            state.admission = Admission(state.backend)
        admission: Admission = state.admission
        return admission

    async def check_rate(self, caller: Caller) -> None:
        if rate := self._backend.settings.rate_limit:
            async with self._backend.read() as tx:
                permitted = await spend_request(tx, caller, rate)
            if not permitted:
                raise TooManyRequestsError(f"This key may make {rate:g} requests a second.", retry_after=1 / rate)

    async def check_backlog(self, project: str) -> None:
        counted_at, backlog = self._backlogs.get(project, (-_RECOUNT_SECONDS, 0))
        if time.monotonic() - counted_at >= _RECOUNT_SECONDS:
            self._backlogs[project] = time.monotonic(), backlog  # Requests that come meanwhile use the last count.
            async with self._backend.read() as tx:
                backlog = await count_backlog(tx, project)
            self._backlogs[project] = time.monotonic(), backlog
        if backlog >= self._backend.settings.max_backlog:
            raise TooManyRequestsError(
                f"{backlog} uploads and runs are waiting. Send this again later, or start more workers.",
                retry_after=_BACKLOG_WAIT_SECONDS,
            )
