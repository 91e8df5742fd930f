"""A run's page, and its buttons."""

from uuid import UUID

from fastapi import APIRouter, Request, Response

from hansel.store.erasure import set_hold
from hansel.store.replays import request_replay
from hansel.store.runs import request_audit
from hansel_api.dependencies import BackendDep
from hansel_api.routes import erasure
from hansel_api.web.access import Admin, Reader, Reviewer
from hansel_api.web.responses import render, see_other
from hansel_api.web.run_page import load_run_page

router = APIRouter()


@router.get("/runs/{run_id}")
async def show_run(
    request: Request,
    run_id: UUID,
    backend: BackendDep,
    visitor: Reader,
    report: UUID | None = None,
    replay: UUID | None = None,
    in_queue: bool = False,
) -> Response:
    """The queue's page updates itself from here, with `in_queue`, so that it can never turn into another run."""
    async with backend.read() as tx:
        page = await load_run_page(tx, visitor.caller.project, run_id, report, replay)
    return render(request, "run.html", page=page, queue=None, in_queue=in_queue)


@router.post("/runs/{run_id}/replays")
async def replay_run(run_id: UUID, backend: BackendDep, visitor: Reviewer) -> Response:
    async with backend.write() as tx:
        await request_replay(tx, visitor.caller.project, run_id)
    return see_other(f"/runs/{run_id}")


@router.post("/runs/{run_id}/audits")
async def audit_run(run_id: UUID, backend: BackendDep, visitor: Reviewer) -> Response:
    async with backend.write() as tx:
        await request_audit(tx, visitor.caller.project, run_id)
    return see_other(f"/runs/{run_id}")


@router.post("/runs/{run_id}/hold")
async def hold_run(run_id: UUID, backend: BackendDep, visitor: Admin, hold: bool = True) -> Response:
    async with backend.write() as tx:
        await set_hold(tx, visitor.caller.project, run_id, hold=hold)
    return see_other(f"/runs/{run_id}")


@router.post("/runs/{run_id}/erasure")
async def erase_run(run_id: UUID, backend: BackendDep, visitor: Admin) -> Response:
    await erasure.delete_run(run_id, backend, visitor.caller)
    return see_other("/runs")
