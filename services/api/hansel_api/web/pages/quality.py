"""The Quality dashboard: which agents to distrust, and which runs to read."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response

from hansel.contracts.queries import RunFilter
from hansel.store.periods import floor_to
from hansel.store.statistics import get_groups, get_series, get_totals
from hansel_api.dependencies import BackendDep
from hansel_api.web.access import Reader
from hansel_api.web.responses import render
from hansel_api.web.trends import interval_for, layers_of, quality_charts
from hansel_api.web.view.address import Address

router = APIRouter()

_Span = Literal["24h", "7d", "30d", "all"]

_MOST_GROUPS = 12
_MOST_SITES = 7


class _QualityQuery(RunFilter):
    span: _Span | None = None
    by: Literal["version", "agent", "model"] = "version"


@router.get("/")
async def show_quality(
    request: Request, backend: BackendDep, visitor: Reader, query: Annotated[_QualityQuery, Query()]
) -> Response:
    project = visitor.caller.project
    span = query.span or (None if query.since or query.until else "30d")
    filters = _over(query, span)
    async with backend.read() as tx:
        totals = await get_totals(tx, project, filters)
        if span and not query.span and not totals.runs:
            # Logs that were kept a while before their upload should not meet an empty page.
            span, filters = "all", _over(query, "all")
            totals = await get_totals(tx, project, filters)
        interval = interval_for(filters.since, filters.until)
        series = await get_series(tx, project, filters, interval)
        if interval == "month" and series and series[-1].start - series[0].start < timedelta(days=63):
            interval, series = "day", await get_series(tx, project, filters, "day")
        groups = await get_groups(tx, project, filters, query.by, limit=_MOST_GROUPS)
        sites = await get_groups(tx, project, filters, "site", "unsupported", _MOST_SITES)
    groups.sort(key=lambda group: (group.agent or "", group.value or ""))
    runs = Address.of("/runs", filters)
    return render(
        request,
        "quality.html",
        address=Address.of("/", query),
        runs=runs,
        span=span,
        by=query.by,
        totals=totals,
        interval=interval,
        charts=quality_charts(series, interval, runs) if series else None,
        groups=[(group, layers_of(group)) for group in groups],
        sites=sites,
    )


def _over(query: _QualityQuery, span: _Span | None) -> RunFilter:
    """A span is made of whole hours or days, ending with the one that is under way."""
    now = datetime.now(UTC)
    starts = {
        "24h": floor_to("hour", now) - timedelta(hours=23),
        "7d": floor_to("day", now) - timedelta(days=6),
        "30d": floor_to("day", now) - timedelta(days=29),
    }
    times = {"since": starts.get(span), "until": None} if span else {}
    return RunFilter.model_validate(query.model_dump() | times)
