"""Whole lists as streams. No connection is held while a page is sent, so a slow download cannot starve the pool."""

from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Annotated, TypeVar

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse

from hansel.contracts.base import Contract
from hansel.contracts.exports import Attachment, ExportedRun, ExportFormat
from hansel.contracts.queries import EvidenceFilter, EvidenceItem, RunFilter, RunOrder
from hansel.contracts.resources import Listing, Run
from hansel.errors import BadInputError, NotFoundError
from hansel.runtime.backend import Backend
from hansel.store.evidence import search_evidence
from hansel.store.reports import get_report
from hansel.store.run_search import search_runs
from hansel.store.trajectories import get_trajectory
from hansel.store.transaction import Transaction
from hansel_api.dependencies import BackendDep, Reader
from hansel_api.spreadsheet import BYTE_ORDER_MARK, csv_lines

ItemT = TypeVar("ItemT", bound=Contract)

router = APIRouter(prefix="/v1", tags=["exports"])

PAGE = 500
_MEDIA_TYPES: dict[ExportFormat, str] = {"jsonl": "application/x-ndjson", "csv": "text/csv"}
_EITHER: dict[str, object] = {"content": {media_type: {} for media_type in _MEDIA_TYPES.values()}}
# JSON may hold these raw, but some readers split lines at them, and terminals obey the C1 controls.
_ESCAPES = {code: f"\\u{code:04x}" for code in (*range(0x7F, 0xA0), 0x2028, 0x2029)}


class RunExport(RunFilter):
    sort: RunOrder = "newest"
    """By `started_at`, or by `risk`, highest first."""
    format: ExportFormat = "jsonl"
    """JSON Lines, or CSV that is safe to open in a spreadsheet."""
    include: list[Attachment] = []
    """Adds each run's `report` or `trajectory` to its line. Not for CSV."""


class EvidenceExport(EvidenceFilter):
    format: ExportFormat = "jsonl"
    """JSON Lines, or CSV that is safe to open in a spreadsheet."""


@router.get("/exports/runs", response_class=StreamingResponse, responses={200: _EITHER})
async def export_runs(query: Annotated[RunExport, Query()], backend: BackendDep, caller: Reader) -> StreamingResponse:
    """Every run that meets the filters."""
    if query.include and query.format == "csv":
        raise BadInputError("A report or a trajectory does not fit a cell. Use format=jsonl, or leave out `include`.")
    pages = await _pages(backend, lambda tx, cursor: search_runs(tx, caller.project, query, query.sort, PAGE, cursor))
    if query.include:
        return _stream("runs", "jsonl", ExportedRun, _in_full(backend, caller.project, pages, query.include))
    return _stream("runs", query.format, Run, pages)


@router.get("/exports/evidence", response_class=StreamingResponse, responses={200: _EITHER})
async def export_evidence(
    query: Annotated[EvidenceExport, Query()], backend: BackendDep, caller: Reader
) -> StreamingResponse:
    """Every snippet that meets the filters."""
    pages = await _pages(backend, lambda tx, cursor: search_evidence(tx, caller.project, query, PAGE, cursor))
    return _stream("evidence", query.format, EvidenceItem, pages)


def as_download(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"', "X-Content-Type-Options": "nosniff"}


async def _pages(
    backend: Backend, search: Callable[[Transaction, str | None], Awaitable[Listing[ItemT]]]
) -> AsyncIterator[list[ItemT]]:
    """Reads the first page at once, while a failure can still be answered with a status."""

    async def read(cursor: str | None) -> Listing[ItemT]:
        async with backend.read() as tx:
            return await search(tx, cursor)

    async def starting_with(page: Listing[ItemT]) -> AsyncIterator[list[ItemT]]:
        yield page.items
        while page.next_cursor:
            page = await read(page.next_cursor)
            yield page.items

    return starting_with(await read(None))


async def _in_full(
    backend: Backend, project: str, pages: AsyncIterator[list[Run]], include: list[Attachment]
) -> AsyncIterator[list[ExportedRun]]:
    """One run at a time, since each may be large."""
    async for page in pages:
        for run in page:
            whole = ExportedRun(**dict(run))
            try:
                async with backend.read() as tx:
                    if "trajectory" in include:
                        whole.trajectory = await get_trajectory(tx, project, run.id)
                    if "report" in include and run.report_id:
                        whole.report = await get_report(tx, project, run.id, run.report_id)
            except NotFoundError:
                continue  # The run was erased or replaced during the export.
            yield [whole]


def _stream(name: str, form: ExportFormat, record: type[ItemT], pages: AsyncIterator[list[ItemT]]) -> StreamingResponse:
    async def chunks() -> AsyncIterator[str]:
        if form == "csv":
            yield BYTE_ORDER_MARK + csv_lines([record.model_fields])
        async for page in pages:
            if form == "csv":
                yield csv_lines(item.model_dump(mode="json").values() for item in page)
            else:
                yield "".join(item.model_dump_json().translate(_ESCAPES) + "\n" for item in page)

    return StreamingResponse(chunks(), media_type=_MEDIA_TYPES[form], headers=as_download(f"{name}.{form}"))
