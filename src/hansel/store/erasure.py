"""Erasing runs and raw logs: on request, or once they are old."""

from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from sqlalchemy import delete, exists, func, select, update

from hansel.contracts.resources import Run
from hansel.errors import ConflictError
from hansel.store.blobs import release_blobs
from hansel.store.runs import get_run
from hansel.store.tables.operations import traces
from hansel.store.tables.pipeline import jobs, runs, upload_runs, uploads
from hansel.store.transaction import Transaction

_BATCH = 200

_HAS_RUNS = exists().where(upload_runs.c.upload_id == uploads.c.id)
# Such a log cannot go, since it holds runs that are not stored yet, and it could bring an erased run back.
_BEING_READ = exists().where(
    upload_runs.c.run_id == runs.c.id, upload_runs.c.upload_id == uploads.c.id, uploads.c.status == "queued"
)


async def set_hold(tx: Transaction, project: str, run_id: UUID, *, hold: bool) -> Run:
    await tx.db.execute(update(runs).where(runs.c.project == project, runs.c.id == run_id).values(hold=hold))
    return await get_run(tx, project, run_id)


async def erase_run(tx: Transaction, project: str, run_id: UUID) -> None:
    if (await get_run(tx, project, run_id, lock=True)).hold:
        raise ConflictError(f"Run {run_id} is on hold. Release the hold to erase it.")
    if await tx.db.scalar(select(runs.c.id).where(runs.c.id == run_id, _BEING_READ)):
        raise ConflictError(f"A log that holds run {run_id} is still being read. Erase the run once that has ended.")
    await _erase_runs(tx, project, [run_id])


async def erase_old_runs(tx: Transaction, project: str, age: timedelta) -> int:
    """Erases a batch of the runs uploaded more than `age` ago, and gives their number. Queued ones are left to end."""
    old = select(runs.c.id).where(
        runs.c.project == project,
        runs.c.created_at < func.now() - age,
        ~runs.c.hold,
        runs.c.status != "queued",
        ~_BEING_READ,
    )
    run_ids = list(await tx.db.scalars(old.order_by(runs.c.created_at).limit(_BATCH).with_for_update(skip_locked=True)))
    if run_ids:
        await _erase_runs(tx, project, run_ids)
    return len(run_ids)


async def expire_raw_logs(tx: Transaction, project: str, age: timedelta) -> int:
    """Drops a batch of the raw logs that failed uploads have kept for `age`, and gives their number."""
    old = select(uploads.c.id).where(
        uploads.c.project == project,
        uploads.c.chunks.is_not(None),
        uploads.c.created_at < func.now() - age,
        uploads.c.status != "queued",
    )
    upload_ids = list(await tx.db.scalars(old.limit(_BATCH).with_for_update(skip_locked=True)))
    if upload_ids:
        await _spend_uploads(tx, project, upload_ids)
    return len(upload_ids)


async def forget_old_uploads(tx: Transaction, project: str, age: timedelta) -> None:
    """Removes the last record of old uploads that gave no run."""
    old = (uploads.c.project == project) & uploads.c.spent & (uploads.c.created_at < func.now() - age)
    forgotten = delete(uploads).where(old, ~_HAS_RUNS).returning(uploads.c.id).cte()
    await tx.db.execute(delete(traces).where(traces.c.upload_id.in_(select(forgotten.c.id))))


async def _erase_runs(tx: Transaction, project: str, run_ids: Sequence[UUID]) -> None:
    sources = select(uploads.c.id).where(
        uploads.c.status != "queued",  # One that was sent again just now has been accepted, and has to stay.
        uploads.c.id.in_(select(upload_runs.c.upload_id).where(upload_runs.c.run_id.in_(run_ids))),
    )
    upload_ids = list(await tx.db.scalars(sources.order_by(uploads.c.id).with_for_update()))
    await tx.db.execute(delete(runs).where(runs.c.id.in_(run_ids)))  # Every row about a run goes with it.
    await release_blobs(tx, project, run_ids)
    await _spend_uploads(tx, project, upload_ids)
    await tx.db.execute(delete(traces).where(traces.c.upload_id.in_(upload_ids)))
    await tx.db.execute(delete(uploads).where(uploads.c.id.in_(upload_ids), ~_HAS_RUNS))


async def _spend_uploads(tx: Transaction, project: str, upload_ids: Sequence[UUID]) -> None:
    """Drops their raw logs, and the failures that could only be retried from those."""
    await tx.db.execute(
        update(uploads).where(uploads.c.id.in_(upload_ids)).values(chunks=None, options=None, spent=True)
    )
    await tx.db.execute(delete(jobs).where(jobs.c.upload_id.in_(upload_ids)))
    await release_blobs(tx, project, upload_ids)
