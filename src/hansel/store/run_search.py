"""The runs that meet a filter, a page at a time."""

from datetime import UTC, datetime
from typing import Any, Literal
from uuid import UUID

from pydantic import FiniteFloat, TypeAdapter
from sqlalchemy import any_, bindparam, select

from hansel.contracts.queries import RunFilter, RunOrder
from hansel.contracts.resources import Listing, Run
from hansel.store.ordering import read_cursor, write_cursor
from hansel.store.runs import RUN_COLUMNS
from hansel.store.seeking import Search, seek
from hansel.store.tables.pipeline import runs
from hansel.store.terms import run_terms
from hansel.store.transaction import Transaction

# Each names its order, so that a cursor from one is refused by another.
_CURSORS: dict[RunOrder, TypeAdapter[Any]] = {
    "newest": TypeAdapter(tuple[Literal["newest"], datetime, UUID]),
    "oldest": TypeAdapter(tuple[Literal["oldest"], datetime, UUID]),
    "risk": TypeAdapter(tuple[Literal["risk"], FiniteFloat, datetime, UUID]),
}
_IN_UPLOAD = "run_id IN (SELECT run_id FROM upload_runs WHERE upload_id = :upload)"
_AUDITED = """run_id IN (
    SELECT id FROM runs WHERE project = :project AND audited_at >= :audited_since AND audited_at < :audited_until
)"""
_GET = select(*RUN_COLUMNS).where(runs.c.id == any_(bindparam("ids")))


async def search_runs(
    tx: Transaction,
    project: str,
    filters: RunFilter,
    sort: RunOrder = "newest",
    limit: int = 50,
    cursor: str | None = None,
) -> Listing[Run]:
    position = read_cursor(cursor, _CURSORS[sort])
    keys = await seek(tx, run_search(project, filters, sort), limit + 1, position[1:] if position else None)
    ids = [key[-1] for key in keys[:limit]]
    rows = {row["id"]: row for row in await tx.all(_GET, {"ids": ids})} if ids else {}
    return Listing(
        items=[Run.model_validate(dict(rows[run_id])) for run_id in ids if run_id in rows],
        next_cursor=write_cursor([sort, *keys[limit - 1]]) if len(keys) > limit else None,
    )


def run_search(project: str, filters: RunFilter, sort: RunOrder = "newest") -> Search:
    by_risk = sort == "risk"
    key = ("risk", "started_at", "run_id") if by_risk else ("started_at", "run_id")
    search = Search("run_index", key, run_terms(filters), descending=sort != "oldest")
    search.within(project, filters.since, filters.until).require(search.bounds, _IN_UPLOAD, upload=filters.upload)
    if filters.audited_since or filters.audited_until:
        since = filters.audited_since or datetime.min.replace(tzinfo=UTC)
        until = filters.audited_until or datetime.max.replace(tzinfo=UTC)
        search.require(search.bounds, _AUDITED, audited_since=since, audited_until=until)
    on_risk = search.bounds if by_risk else search.checks
    search.require(on_risk, "risk >= :min_risk", min_risk=filters.min_risk)
    search.require(on_risk, "risk <= :max_risk", max_risk=filters.max_risk)
    if by_risk:
        search.require(search.bounds, "verdict = :verdict", verdict=filters.verdict)
        search.require(search.bounds, "flagged = :flagged", flagged=filters.flagged)
    return search
