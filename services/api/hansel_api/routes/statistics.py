"""Counts and rates over the fleet."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from hansel.contracts.queries import RunFilter
from hansel.contracts.resources import Listing
from hansel.contracts.statistics import Grouping, Interval, Ranking, Statistics, Throughput, ThroughputInterval
from hansel.store.statistics import get_groups, get_series, get_totals
from hansel.store.throughput import MOST_PERIODS, get_throughput
from hansel_api.dependencies import BackendDep, Reader

router = APIRouter(prefix="/v1", tags=["statistics"])

Periods = Annotated[int, Query(ge=1, le=MOST_PERIODS, description="How many, up to the one under way.")]
Throughputs = Listing[Throughput]


class StatisticsQuery(RunFilter):
    interval: Interval | None = None
    """Adds a `series`, by the runs' `started_at`."""
    group_by: Grouping | None = Field(default=None, examples=["agent"])
    """Adds `groups`: `agent`, `version`, `model`, `site` or `label:KEY`."""
    rank_by: Ranking = "runs"
    """The count by which groups are chosen and ordered."""
    limit: int = Field(default=20, ge=1, le=1000)
    """The most groups."""


@router.get("/stats")
async def read_stats(query: Annotated[StatisticsQuery, Query()], backend: BackendDep, caller: Reader) -> Statistics:
    """Verdicts, findings, pages saved, replay results, tokens and the sampled error rate, of the runs in a filter."""
    async with backend.read() as tx:
        statistics = Statistics(**dict(await get_totals(tx, caller.project, query)))
        if query.interval:
            statistics.series = await get_series(tx, caller.project, query, query.interval)
        if query.group_by:
            statistics.groups = await get_groups(tx, caller.project, query, query.group_by, query.rank_by, query.limit)
    return statistics


@router.get("/stats/throughput")
async def read_throughput(
    backend: BackendDep, caller: Reader, interval: ThroughputInterval = "minute", periods: Periods = 60
) -> Throughputs:
    """How many audits ended in each period, and how long they took, oldest first."""
    async with backend.read() as tx:
        return Listing(items=await get_throughput(tx, caller.project, interval, periods))
