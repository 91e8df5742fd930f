"""Erasing a run, and keeping one from being erased."""

from contextlib import suppress
from uuid import UUID

from fastapi import APIRouter

from hansel.contracts.resources import Run
from hansel.errors import TransientError
from hansel.store.erasure import erase_run, set_hold
from hansel_api.dependencies import Admin, BackendDep
from hansel_api.retention import delete_released_objects

router = APIRouter(prefix="/v1", tags=["runs"])


@router.delete("/runs/{run_id}", status_code=204)
async def delete_run(run_id: UUID, backend: BackendDep, caller: Admin) -> None:
    """Erases a run with its reports, replays, reviews and blobs, and any raw log that holds it. 409 if on hold."""
    async with backend.write() as tx:
        await erase_run(tx, caller.project, run_id)
    with suppress(TransientError):  # The run is gone, and the next round of retention deletes the objects.
        await delete_released_objects(backend)


@router.put("/runs/{run_id}/hold")
async def create_hold(run_id: UUID, backend: BackendDep, caller: Admin) -> Run:
    """Keeps a run from retention and erasure."""
    async with backend.write() as tx:
        return await set_hold(tx, caller.project, run_id, hold=True)


@router.delete("/runs/{run_id}/hold")
async def delete_hold(run_id: UUID, backend: BackendDep, caller: Admin) -> Run:
    """Releases the hold."""
    async with backend.write() as tx:
        return await set_hold(tx, caller.project, run_id, hold=False)
