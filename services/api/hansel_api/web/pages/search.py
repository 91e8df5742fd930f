"""The lists of runs and of evidence."""

from itertools import groupby
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from hansel.contracts.queries import EvidenceFilter, RunFilter, RunOrder
from hansel.store.evidence import search_evidence
from hansel.store.run_search import search_runs
from hansel_api.dependencies import BackendDep
from hansel_api.web.access import Reader
from hansel_api.web.responses import render
from hansel_api.web.view.address import Address

router = APIRouter()


class _RunQuery(RunFilter):
    sort: RunOrder = "newest"
    cursor: str | None = None


class _EvidenceQuery(EvidenceFilter):
    cursor: str | None = None


@router.get("/runs")
async def show_runs(
    request: Request, backend: BackendDep, visitor: Reader, query: Annotated[_RunQuery, Query()]
) -> Response:
    async with backend.read() as tx:
        found = await search_runs(tx, visitor.caller.project, query, query.sort, cursor=query.cursor)
    return render(request, "runs.html", found=found, address=Address.of("/runs", query), cursor=query.cursor)


@router.get("/evidence")
async def show_evidence(
    request: Request, backend: BackendDep, visitor: Reader, query: Annotated[_EvidenceQuery, Query()]
) -> Response:
    async with backend.read() as tx:
        found = await search_evidence(tx, visitor.caller.project, query, cursor=query.cursor)
    pages = [list(items) for _, items in groupby(found.items, key=lambda item: (item.run_id, item.page))]
    address = Address.of("/evidence", query)
    return render(request, "evidence.html", found=found, pages=pages, address=address, cursor=query.cursor)
