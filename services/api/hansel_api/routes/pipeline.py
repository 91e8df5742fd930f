"""Whether the pipeline is well: queues, workers and failures."""

from uuid import UUID

from fastapi import APIRouter, Response

from hansel.contracts.pipeline import Failure, PipelineState
from hansel.contracts.resources import Listing
from hansel.store.failures import list_failures, retry_failure
from hansel.store.pipeline import list_queues, list_workers
from hansel_api.dependencies import Admin, BackendDep, Reader
from hansel_api.paging import DEFAULT_LIMIT, NEWEST_FIRST, Cursor, Limit, page_of, read_cursor

router = APIRouter(prefix="/v1", tags=["pipeline"])


@router.get("/pipeline")
async def read_pipeline(backend: BackendDep, caller: Reader) -> PipelineState:
    """This project's unfinished work at each stage, and the live workers, which all projects share."""
    async with backend.read() as tx:
        return PipelineState(queues=await list_queues(tx, caller.project), workers=await list_workers(tx))


@router.get("/failures")
async def read_failures(
    backend: BackendDep, caller: Reader, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> Listing[Failure]:
    """The jobs that were given up, newest first, each with its reason."""
    async with backend.read() as tx:
        failures = await list_failures(tx, caller.project, limit + 1, read_cursor(cursor, NEWEST_FIRST))
    return page_of(failures, limit, lambda failure: (failure.failed_at, failure.id))


@router.post("/failures/{failure_id}/retry", status_code=202, response_class=Response)
async def retry(failure_id: UUID, backend: BackendDep, caller: Admin) -> None:
    """Queues a failed job again, with all of its attempts."""
    async with backend.write() as tx:
        await retry_failure(tx, caller.project, failure_id)
