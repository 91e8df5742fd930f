"""Unfinished work. A job is written with the result that calls for it, and deleted with its own result."""

from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from sqlalchemy import Interval, any_, bindparam, delete, exists, func, or_, select, update

from hansel.contracts.messages import MESSAGE, Message
from hansel.store.direct import Direct
from hansel.store.tables.pipeline import jobs
from hansel.store.transaction import Transaction

_SWEEP_BATCH = 500
_LONGEST_SWEEP_WAIT = timedelta(minutes=10)

_OPEN = (jobs.c.id == bindparam("job_id")) & jobs.c.failed_at.is_(None)
_IDLE = or_(jobs.c.busy_until.is_(None), jobs.c.busy_until <= func.now())
_HOLD = update(jobs).where(_OPEN).values(busy_until=func.now() + bindparam("hold", type_=Interval))
_POSTPONE = _HOLD.values(attempts=jobs.c.attempts - 1)
_CLAIM = Direct("""
    UPDATE jobs SET busy_until = now() + :lease, attempts = attempts + 1
    WHERE id = :job_id AND failed_at IS NULL AND (busy_until IS NULL OR busy_until <= now())
    RETURNING attempts, message
""")
_FINISH = Direct("DELETE FROM jobs WHERE id = :job_id AND failed_at IS NULL RETURNING id")
_FORGET = delete(jobs).where(jobs.c.id == any_(bindparam("ids")))


async def claim_job(tx: Transaction, job_id: UUID, lease: timedelta) -> tuple[int, Message] | None:
    """Takes the job for `lease`, and gives the number of this attempt and the message as it was recorded.

    The attempt is counted now, so that a job which kills its worker still runs out of attempts.
    """
    rows = await tx.run(_CLAIM, job_id=job_id, lease=lease)
    return (rows[0]["attempts"], MESSAGE.validate_json(rows[0]["message"])) if rows else None


async def is_open(tx: Transaction, job_id: UUID) -> bool:
    return bool(await tx.db.scalar(select(exists().where(_OPEN)), {"job_id": job_id}))


async def hold_job(tx: Transaction, job_id: UUID, hold: timedelta, error: str | None = None) -> None:
    """Keeps other workers off the job for `hold`."""
    await tx.db.execute(_HOLD, {"job_id": job_id, "hold": hold, **({"error": error} if error else {})})


async def postpone_job(tx: Transaction, job_id: UUID, hold: timedelta) -> None:
    """Like `hold_job`, but gives back the attempt that was counted when the job was claimed."""
    await tx.db.execute(_POSTPONE, {"job_id": job_id, "hold": hold})


async def finish_job(tx: Transaction, job_id: UUID) -> bool:
    """False if the job is gone: another worker finished it, or its run was erased."""
    return bool(await tx.run(_FINISH, job_id=job_id))


async def forget_published(tx: Transaction, job_ids: Sequence[UUID]) -> None:
    await tx.db.execute(_FORGET, {"ids": job_ids})


async def take_stuck(tx: Transaction, after: timedelta) -> list[Message]:
    """The messages of jobs that nobody has touched for `after`, each given to only one of the sweepers."""
    # A job deep in a backlog looks just like a lost one. Doubling its wait keeps the copies few.
    touched = func.greatest(jobs.c.created_at, jobs.c.swept_at)
    wait = func.greatest(after, func.least(touched - jobs.c.created_at, _LONGEST_SWEEP_WAIT))
    stuck = (
        select(jobs.c.id)
        .where(jobs.c.failed_at.is_(None), jobs.c.created_at <= func.now() - after, _IDLE, touched + wait <= func.now())
        .order_by(jobs.c.created_at)
        .limit(_SWEEP_BATCH)
        .with_for_update(skip_locked=True)
        .cte()
    )
    swept = update(jobs).where(jobs.c.id == stuck.c.id).values(swept_at=func.now()).returning(jobs.c.message)
    return [MESSAGE.validate_json(message) for message in await tx.db.scalars(swept)]


async def forget_sweeps(tx: Transaction) -> None:
    """Ends every job's growing wait, for when the stream is known to have lost its messages."""
    await tx.db.execute(update(jobs).where(jobs.c.swept_at.is_not(None)).values(swept_at=None))
