"""The live view's WebSocket."""

from contextlib import suppress
from uuid import UUID

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, WebSocketException, status

from hansel.contracts.access import Caller
from hansel.contracts.live import Closed
from hansel.errors import HanselError, NotFoundError
from hansel.runtime.backend import Backend, DatabaseUnavailableError
from hansel.store.reports import get_report
from hansel_api.dependencies import BackendDep
from hansel_api.live_relay import Relay
from hansel_api.web.access import visitor_of

router = APIRouter()


@router.websocket("/runs/{run_id}/pages/{page}/live")
async def live_view(socket: WebSocket, run_id: UUID, page: int, backend: BackendDep) -> None:
    """Streams an evidence page from a replayer. A browser cannot read a refusal, so later ones are sent as notices."""
    caller = await _reviewer(socket)
    if caller is None:
        raise WebSocketException(status.WS_1008_POLICY_VIOLATION)
    await socket.accept()

    async def is_still_allowed() -> bool:
        with suppress(DatabaseUnavailableError):
            return await _reviewer(socket) is not None
        return True

    try:
        await _require_evidence(backend, caller.project, run_id, page)
        relay = Relay(socket, backend.bus.client, backend.settings, caller.project)
        closed = await relay.run(run_id, page, is_still_allowed)
    except HanselError as error:
        closed = Closed(reason="failed", message=str(error))
    if closed:
        with suppress(WebSocketDisconnect, RuntimeError):  # The reviewer may have gone in the same moment.
            await socket.send_text(closed.model_dump_json())
            await socket.close()


async def _reviewer(socket: WebSocket) -> Caller | None:
    visitor = await visitor_of(socket)
    return visitor.caller if visitor and visitor.caller.may("review") else None


async def _require_evidence(backend: Backend, project: str, run_id: UUID, page: int) -> None:
    async with backend.read() as tx:
        report = await get_report(tx, project, run_id)
    if all(evidence.page != page for evidence in report.evidence):
        raise NotFoundError(f"Page {page} is not evidence in this run's current report. Reload the page.")
