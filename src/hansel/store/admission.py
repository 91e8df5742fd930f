"""What decides whether a request is let in: a key's rate, and a project's backlog."""

from datetime import timedelta

from sqlalchemy import Interval, bindparam, func, select
from sqlalchemy.dialects.postgresql import insert

from hansel.contracts.access import Caller
from hansel.store.tables.operations import rate_limits
from hansel.store.tables.pipeline import jobs
from hansel.store.transaction import Transaction

BURST = timedelta(seconds=2)
"""A key that has been quiet may spend this much of its rate at once."""

# The generic cell rate algorithm, in one statement.
_COST = bindparam("cost", type_=Interval)
_SPEND = (
    insert(rate_limits)
    .values(paid_until=func.now() + _COST)
    .on_conflict_do_update(
        index_elements=["key_id"],
        set_={"paid_until": func.greatest(rate_limits.c.paid_until, func.now()) + _COST},
        where=rate_limits.c.paid_until <= func.now() + bindparam("credit", type_=Interval),
    )
    .returning(rate_limits.c.key_id)
)


async def spend_request(tx: Transaction, caller: Caller, per_second: float) -> bool:
    """False, at no cost to the key, if it is over its rate."""
    cost = timedelta(seconds=1 / per_second)
    spending = {"key_id": caller.key_id, "project": caller.project, "cost": cost}
    return await tx.db.scalar(_SPEND, {**spending, "credit": max(BURST - cost, timedelta())}) is not None


async def count_backlog(tx: Transaction, project: str) -> int:
    waiting = jobs.c.failed_at.is_(None) & jobs.c.stage.in_(["normalize", "extract"])
    return await tx.db.scalar(select(func.count()).where(jobs.c.project == project, waiting)) or 0
