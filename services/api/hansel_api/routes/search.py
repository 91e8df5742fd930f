"""Runs and evidence across the fleet."""

from typing import Annotated

from fastapi import APIRouter, Query

from hansel.contracts.queries import EvidenceFilter, EvidenceItem, RunFilter, RunOrder
from hansel.contracts.resources import Listing, Run
from hansel.store.evidence import search_evidence
from hansel.store.run_search import search_runs
from hansel_api.dependencies import BackendDep, Reader
from hansel_api.paging import DEFAULT_LIMIT, Cursor, Limit

router = APIRouter(prefix="/v1", tags=["search"])


class RunQuery(RunFilter):
    sort: RunOrder = "newest"
    """By `started_at`, or by `risk`, highest first."""
    limit: Limit = DEFAULT_LIMIT
    cursor: Cursor = None


class EvidenceQuery(EvidenceFilter):
    limit: Limit = DEFAULT_LIMIT
    cursor: Cursor = None


@router.get("/runs")
async def read_runs(query: Annotated[RunQuery, Query()], backend: BackendDep, caller: Reader) -> Listing[Run]:
    """The runs that meet every given filter."""
    async with backend.read() as tx:
        return await search_runs(tx, caller.project, query, query.sort, query.limit, query.cursor)


@router.get("/evidence")
async def read_evidence(
    query: Annotated[EvidenceQuery, Query()], backend: BackendDep, caller: Reader
) -> Listing[EvidenceItem]:
    """The snippets that answers rest on, newest run first: who relied on a page, or on a fact that has changed."""
    async with backend.read() as tx:
        return await search_evidence(tx, caller.project, query, query.limit, query.cursor)
