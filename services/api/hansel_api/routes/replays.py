"""Replays of a run, and the frozen pages and screenshots that they made."""

from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Path, Response

from hansel.contracts.resources import Listing, Replay
from hansel.errors import NotFoundError
from hansel.store.blobs import get_blob
from hansel.store.replays import get_replay, list_replays, request_replay
from hansel.store.runs import get_run
from hansel_api.dependencies import BackendDep, Reader, Reviewer
from hansel_api.paging import DEFAULT_LIMIT, NEWEST_FIRST, Cursor, Limit, page_of, read_cursor

router = APIRouter(prefix="/v1", tags=["replays"])

PageIndex = Annotated[int, Path(ge=0, description="The index of an evidence page.")]

_INERT = {
    "Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:",
    "X-Content-Type-Options": "nosniff",
}


@router.post("/runs/{run_id}/replays", status_code=202)
async def create_replay(run_id: UUID, backend: BackendDep, caller: Reviewer) -> Replay:
    """Asks for the run's evidence pages to be replayed. While one replay waits, asking again gives that one."""
    async with backend.write() as tx:
        return await request_replay(tx, caller.project, run_id)


@router.get("/runs/{run_id}/replays")
async def read_replays(
    run_id: UUID, backend: BackendDep, caller: Reader, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> Listing[Replay]:
    """The run's replays, newest first."""
    async with backend.read() as tx:
        await get_run(tx, caller.project, run_id)
        replays = await list_replays(tx, caller.project, run_id, limit + 1, read_cursor(cursor, NEWEST_FIRST))
    return page_of(replays, limit, lambda replay: (replay.created_at, replay.id))


@router.get("/replays/{replay_id}")
async def read_replay(replay_id: UUID, backend: BackendDep, caller: Reader) -> Replay:
    """One replay, with its snapshots once it is done."""
    async with backend.read() as tx:
        return await get_replay(tx, caller.project, replay_id)


@router.get(
    "/replays/{replay_id}/pages/{page}/html", response_class=Response, responses={200: {"content": {"text/html": {}}}}
)
async def read_frozen_page(replay_id: UUID, page: PageIndex, backend: BackendDep, caller: Reader) -> Response:
    """The frozen copy of a page: self-contained, highlighted and free of scripts."""
    async with backend.read() as tx:
        replay = await get_replay(tx, caller.project, replay_id)
        content = await get_blob(tx, caller.project, _hash_of(replay, page, "html_sha256"))
    return Response(content, media_type="text/html", headers=_INERT)


@router.get(
    "/replays/{replay_id}/pages/{page}/screenshot",
    response_class=Response,
    responses={200: {"content": {"image/jpeg": {}}}},
)
async def read_screenshot(replay_id: UUID, page: PageIndex, backend: BackendDep, caller: Reader) -> Response:
    """A picture of the replayed page."""
    async with backend.read() as tx:
        replay = await get_replay(tx, caller.project, replay_id)
        content = await get_blob(tx, caller.project, _hash_of(replay, page, "screenshot_sha256"))
    return Response(content, media_type="image/jpeg", headers=_INERT)


def _hash_of(replay: Replay, page: int, field: str) -> str:
    sha256: str | None = next((getattr(each, field) for each in replay.snapshots if each.page == page), None)
    if sha256 is None:
        raise NotFoundError(f"Replay {replay.id} has no such file for page {page}.")
    return sha256
