"""The review queue: highest risk first, with a random sample mixed in, and no run handed to two people at once.

Every run draws a random `lot` when it is stored. The sample is all runs up to some lot, and each random turn moves
that mark up to the next run that awaits review. Runs that it passes, already reviewed for their risk, join the sample
with their decisions. Drawing only from what is left would miss the risky runs, and understate the error rate.
"""

import random
from datetime import datetime, timedelta
from uuid import UUID

from sqlalchemy import ColumnElement, delete, exists, func, insert, literal, select, update

from hansel.contracts.reviews import Lease
from hansel.store.reviews import Person
from hansel.store.runs import get_run
from hansel.store.tables.pipeline import runs
from hansel.store.tables.reviews import AWAITS_REVIEW, review_leases, reviews
from hansel.store.transaction import Transaction

_SKIP_LASTS = timedelta(days=1)


async def lease_next_run(tx: Transaction, person: Person, term: timedelta, random_share: float) -> Lease | None:
    """The run that `person` holds already, else the next one; None if there is none for them."""
    project = person.caller.project
    await tx.db.execute(select(func.pg_advisory_xact_lock(func.hashtext(f"review queue of {project}"))))
    await tx.db.execute(delete(review_leases).where(review_leases.c.expires_at < func.now()))
    held = await renew_lease(tx, person, term)
    if held is None:
        at_random = random.random() < random_share
        order = [runs.c.lot] if at_random else [runs.c.risk.desc(), runs.c.created_at]
        run = await tx.first(select(runs.c.id, runs.c.lot).where(_open_to(person)).order_by(*order).limit(1))
        if run is None:
            return None
        if at_random:
            passed = (runs.c.project == project) & (runs.c.lot <= run["lot"]) & ~runs.c.sampled
            await tx.db.execute(update(runs).where(passed).values(sampled=True))
        lease = {"run_id": run["id"], "project": project, "holder": person.holder, "expires_at": func.now() + term}
        held = run["id"], await tx.db.scalar(insert(review_leases).values(lease).returning(review_leases.c.expires_at))
    run_id, expires_at = held
    sampled = await tx.db.scalar(select(runs.c.sampled).where(runs.c.id == run_id))
    return Lease(run=await get_run(tx, project, run_id), sampled=sampled, expires_at=expires_at)


async def renew_lease(tx: Transaction, person: Person, term: timedelta) -> tuple[UUID, datetime] | None:
    """The run that `person` holds, and until when they now hold it."""
    renewed = update(review_leases).where(_held_by(person)).values(expires_at=func.now() + term)
    row = await tx.first(renewed.returning(review_leases.c.run_id, review_leases.c.expires_at))
    return (row["run_id"], row["expires_at"]) if row else None


async def release_lease(tx: Transaction, person: Person) -> None:
    await tx.db.execute(delete(review_leases).where(_held_by(person)))


async def count_waiting(tx: Transaction, project: str, most: int) -> int:
    """How many runs await review, counting no further than `most`."""
    waiting = select(literal(1)).where(runs.c.project == project, AWAITS_REVIEW).limit(most)
    return await tx.db.scalar(select(func.count()).select_from(waiting.subquery())) or 0


def _held_by(person: Person) -> ColumnElement[bool]:
    return (review_leases.c.project == person.caller.project) & (review_leases.c.holder == person.holder)


def _open_to(person: Person) -> ColumnElement[bool]:
    leased = exists().where(review_leases.c.run_id == runs.c.id)
    skipped = exists().where(
        reviews.c.run_id == runs.c.id,
        reviews.c.holder == person.holder,
        reviews.c.created_at > func.now() - _SKIP_LASTS,
    )
    return (runs.c.project == person.caller.project) & AWAITS_REVIEW & ~leased & ~skipped
