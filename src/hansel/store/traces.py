"""Spans, gathered by trace. Nothing marks a trace's end, so it is assembled whenever it has gone quiet."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

import zstandard
from sqlalchemy import ColumnElement, delete, func, literal, select, tuple_, update
from sqlalchemy.dialects.postgresql import insert

from hansel.store.blobs import release_blobs
from hansel.store.tables.operations import spans, traces
from hansel.store.tables.pipeline import upload_runs, uploads
from hansel.store.transaction import Transaction

_WITHOUT_ROOT = 10
_POSTPONEMENT = timedelta(minutes=10)
_BATCH = 200


@dataclass(frozen=True)
class Span:
    id: str
    is_root: bool
    size: int
    data: bytes
    """Compressed."""

    @classmethod
    def of(cls, span_id: str, content: bytes, *, is_root: bool) -> "Span":
        return cls(span_id, is_root, len(content), zstandard.compress(content))


@dataclass(frozen=True)
class Trace:
    project: str
    id: str
    part: int
    upload_id: UUID | None


async def add_spans(
    tx: Transaction, project: str, trace_id: str, arrived: Sequence[Span], quiet: timedelta, most_bytes: int
) -> bool:
    """Stores the spans that are new. False, with none stored, if the trace has outgrown `most_bytes`."""
    opened = insert(traces).values(project=project, id=trace_id)
    locked = opened.on_conflict_do_update(index_elements=["project", "id"], set_={"size": traces.c.size})
    [trace] = await tx.all(locked.returning(traces.c.size, traces.c.has_root))
    if trace["size"] > most_bytes:
        return False
    distinct = {span.id: span for span in arrived}
    rows = [{"project": project, "trace_id": trace_id, "id": span.id, "data": span.data} for span in distinct.values()]
    added = await tx.db.scalars(insert(spans).on_conflict_do_nothing().returning(spans.c.id), rows)
    if new := [distinct[span_id] for span_id in added]:
        has_root = trace["has_root"] or any(span.is_root for span in new)
        await tx.db.execute(
            update(traces)
            .where(_this(project, trace_id))
            .values(
                has_root=has_root,
                # The first span after a window has closed starts anew, and must leave that window's upload alone.
                upload_id=traces.c.upload_id if trace["size"] else None,
                size=traces.c.size + sum(span.size for span in new),
                last_span_at=func.now(),
                due_at=func.now() + (quiet if has_root else _WITHOUT_ROOT * quiet),
            )
        )
    return True


async def take_due_trace(tx: Transaction) -> Trace | None:
    """Locks a trace that has gone quiet, until the transaction ends."""
    due = select(*traces.c["project", "id", "part", "upload_id"]).where(traces.c.due_at <= func.now())
    row = await tx.first(due.order_by(traces.c.due_at).limit(1).with_for_update(skip_locked=True))
    return Trace(**row) if row else None


async def postpone(tx: Transaction, trace: Trace) -> None:
    await tx.db.execute(update(traces).where(_this(trace.project, trace.id)).values(due_at=func.now() + _POSTPONEMENT))


async def read_spans(tx: Transaction, trace: Trace) -> AsyncIterator[bytes]:
    kept = select(spans.c.data).where(
        spans.c.project == trace.project, spans.c.trace_id == trace.id, spans.c.data.is_not(None)
    )
    async with tx.db.stream_scalars(kept.order_by(spans.c.id).execution_options(yield_per=20)) as rows:
        async for data in rows:
            yield zstandard.decompress(data)


async def mark_assembled(tx: Transaction, trace: Trace, upload_id: UUID) -> None:
    """The new upload holds all that the one before it held, so that one goes, with any failure of its own."""
    if trace.upload_id and trace.upload_id != upload_id:
        # The run's link moves, so that erasing the run finds these spans even if they can no longer be read.
        links = select(literal(upload_id), *upload_runs.c["run_id", "project", "position"])
        moved = insert(upload_runs).from_select(
            ["upload_id", "run_id", "project", "position"], links.where(upload_runs.c.upload_id == trace.upload_id)
        )
        await tx.db.execute(moved.on_conflict_do_nothing())
        await tx.db.execute(delete(uploads).where(uploads.c.id == trace.upload_id))
        await release_blobs(tx, trace.project, [trace.upload_id])
    await tx.db.execute(update(traces).where(_this(trace.project, trace.id)).values(due_at=None, upload_id=upload_id))


async def close_windows(tx: Transaction, window: timedelta) -> int:
    """Drops the raw spans of a batch of traces that have been quiet for `window`, and gives their number."""
    quiet = select(traces.c.project, traces.c.id).where(
        traces.c.size > 0, traces.c.due_at.is_(None), traces.c.last_span_at < func.now() - window
    )
    closing = [tuple(row) for row in await tx.db.execute(quiet.limit(_BATCH).with_for_update(skip_locked=True))]
    if closing:
        await tx.db.execute(
            update(spans).where(tuple_(spans.c.project, spans.c.trace_id).in_(closing)).values(data=None)
        )
        closed = update(traces).where(tuple_(traces.c.project, traces.c.id).in_(closing))
        await tx.db.execute(closed.values(size=0, part=traces.c.part + 1))
    return len(closing)


def _this(project: str, trace_id: str) -> ColumnElement[bool]:
    return (traces.c.project == project) & (traces.c.id == trace_id)
