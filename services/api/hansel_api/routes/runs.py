"""One run: its summary, reports and trajectory."""

from uuid import UUID

from fastapi import APIRouter

from hansel.contracts.report import Report
from hansel.contracts.resources import AuditRequest, Listing, ReportEntry, Run
from hansel.contracts.trajectory import Trajectory
from hansel.store.reports import get_report, list_reports
from hansel.store.runs import get_run, request_audit
from hansel.store.trajectories import get_trajectory
from hansel_api.dependencies import BackendDep, Reader, Reviewer
from hansel_api.paging import DEFAULT_LIMIT, NEWEST_FIRST, Cursor, Limit, page_of, read_cursor

router = APIRouter(prefix="/v1", tags=["runs"])


@router.get("/runs/{run_id}")
async def read_run(run_id: UUID, backend: BackendDep, caller: Reader) -> Run:
    """A run in brief."""
    async with backend.read() as tx:
        return await get_run(tx, caller.project, run_id)


@router.get("/runs/{run_id}/trajectory", response_model_exclude_none=True)
async def read_trajectory(run_id: UUID, backend: BackendDep, caller: Reader) -> Trajectory:
    """The normalized, masked run that snippets quote."""
    async with backend.read() as tx:
        return await get_trajectory(tx, caller.project, run_id)


@router.get("/runs/{run_id}/report")
async def read_report(run_id: UUID, backend: BackendDep, caller: Reader) -> Report:
    """The current report, with its latest snapshots. 404 until the run has been audited."""
    async with backend.read() as tx:
        return await get_report(tx, caller.project, run_id)


@router.get("/runs/{run_id}/reports")
async def read_reports(
    run_id: UUID, backend: BackendDep, caller: Reader, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> Listing[ReportEntry]:
    """Every report that the run has had, newest first."""
    async with backend.read() as tx:
        await get_run(tx, caller.project, run_id)
        entries = await list_reports(tx, caller.project, run_id, limit + 1, read_cursor(cursor, NEWEST_FIRST))
    return page_of(entries, limit, lambda entry: (entry.created_at, entry.id))


@router.get("/runs/{run_id}/reports/{report_id}")
async def read_earlier_report(run_id: UUID, report_id: UUID, backend: BackendDep, caller: Reader) -> Report:
    """One of those reports."""
    async with backend.read() as tx:
        return await get_report(tx, caller.project, run_id, report_id)


@router.post("/runs/{run_id}/audits", status_code=202)
async def create_audit(run_id: UUID, backend: BackendDep, caller: Reviewer, asked: AuditRequest | None = None) -> Run:
    """Audits the run again, as after an upgrade or with another engine. Earlier reports are kept."""
    async with backend.write() as tx:
        return await request_audit(tx, caller.project, run_id, asked.engine if asked else None)
