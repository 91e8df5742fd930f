"""The Operations dashboard: whether the pipeline is well."""

from typing import Literal
from uuid import UUID

from fastapi import APIRouter, Request, Response

from hansel.contracts.statistics import ThroughputInterval
from hansel.store.failures import retry_failure
from hansel.store.throughput import get_throughput
from hansel_api.dependencies import BackendDep
from hansel_api.routes import pipeline
from hansel_api.web.access import Admin, Reader
from hansel_api.web.responses import render, see_other
from hansel_api.web.trends import operations_charts

router = APIRouter()

_SPANS: dict[str, tuple[ThroughputInterval, int]] = {"1h": ("minute", 60), "24h": ("hour", 24), "7d": ("hour", 168)}
_FAILURES_AT_ONCE = 20


@router.get("/operations")
async def show_operations(
    request: Request,
    backend: BackendDep,
    visitor: Reader,
    span: Literal["1h", "24h", "7d"] = "1h",
    cursor: str | None = None,
) -> Response:
    interval, periods = _SPANS[span]
    async with backend.read() as tx:
        throughput = await get_throughput(tx, visitor.caller.project, interval, periods)
    return render(
        request,
        "operations.html",
        span=span,
        cursor=cursor,
        interval=interval,
        throughput=throughput,
        charts=operations_charts(throughput),
        state=await pipeline.read_pipeline(backend, visitor.caller),
        failures=await pipeline.read_failures(backend, visitor.caller, _FAILURES_AT_ONCE, cursor),
    )


@router.post("/failures/{failure_id}/retry")
async def retry(failure_id: UUID, backend: BackendDep, visitor: Admin) -> Response:
    async with backend.write() as tx:
        await retry_failure(tx, visitor.caller.project, failure_id)
    return see_other("/operations")
