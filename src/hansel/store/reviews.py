"""People's decisions. None is ever changed; a run shows its latest."""

from dataclasses import dataclass
from uuid import UUID, uuid4

from sqlalchemy import delete, exists, func, insert, select, update

from hansel.contracts.access import Caller
from hansel.contracts.labels import Label
from hansel.contracts.reviews import NewReview, Review
from hansel.errors import BadInputError
from hansel.store.ordering import Position, newest_first
from hansel.store.runs import get_run
from hansel.store.tables.pipeline import runs
from hansel.store.tables.reviews import review_leases, reviews
from hansel.store.trajectories import get_trajectory
from hansel.store.transaction import Transaction


@dataclass(frozen=True)
class Person:
    """Someone who uses a key, under a name."""

    caller: Caller
    name: str
    holder: str
    """Tells apart people who share a key, so that each has their own lease and skips."""

    @classmethod
    def with_key(cls, caller: Caller, name: str | None = None) -> "Person":
        """One who sends the key itself, and has no sign-in."""
        return cls(caller, name or caller.name, holder=f"{caller.key_id} {name or ''}")


async def add_review(tx: Transaction, person: Person, run_id: UUID, new: NewReview) -> Review:
    project = person.caller.project
    run = await get_run(tx, project, run_id, lock=True)
    pages = None if new.evidence_pages is None else sorted(set(new.evidence_pages))
    if pages and pages[-1] >= run.pages:
        raise BadInputError(f"evidence_pages names page {pages[-1]}, but the run has {run.pages}, counted from 0.")
    added = insert(reviews).values(
        id=uuid4(),
        project=project,
        run_id=run_id,
        decision=new.decision,
        reviewer=person.name,
        key_name=person.caller.name,
        holder=person.holder,
        verdict=run.verdict,
        correct_verdict=new.correct_verdict,
        correct_answer=new.correct_answer or None,
        note=new.note or None,
        evidence_pages=pages,
        # The time at which the run's lock was won, so that the latest review is the one that set its state.
        created_at=func.clock_timestamp(),
    )
    row = await tx.first(added.returning(reviews))
    release = delete(review_leases).where(review_leases.c.run_id == run_id)
    if new.decision == "skipped":
        await tx.db.execute(release.where(review_leases.c.holder == person.holder))
    else:
        await tx.db.execute(release)
        await tx.db.execute(update(runs).where(runs.c.id == run_id).values(review_state=new.decision))
    sampled = await tx.db.scalar(select(runs.c.sampled).where(runs.c.id == run_id))
    return Review.model_validate({**(row or {}), "sampled": sampled})


async def list_reviews(
    tx: Transaction,
    project: str,
    limit: int,
    after: Position | None = None,
    *,
    run_id: UUID | None = None,
    standing: bool = False,
) -> list[Review]:
    """Newest first. `standing` keeps only each run's last decision, unless the run has since been replaced."""
    query = select(reviews, runs.c.sampled).join_from(reviews, runs).where(reviews.c.project == project)
    if run_id:
        query = query.where(reviews.c.run_id == run_id)
    if standing:
        later = reviews.alias()
        overruled = exists().where(
            later.c.run_id == reviews.c.run_id, later.c.decision != "skipped", later.c.created_at > reviews.c.created_at
        )
        query = query.where(reviews.c.decision != "skipped", ~overruled, runs.c.review_state != "unreviewed")
    rows = await tx.all(newest_first(query, reviews.c.created_at, reviews.c.id, limit, after))
    return [Review.model_validate(row) for row in rows]


async def label_of(tx: Transaction, project: str, review: Review) -> Label:
    """The review as `hansel eval` reads it, with the run inside."""
    return Label(
        id=str(review.run_id),
        verdict=review.correct_verdict,
        evidence_pages=review.evidence_pages,
        accepted=review.decision == "accepted",
        correct_answer=review.correct_answer,
        note=review.note,
        trajectory=await get_trajectory(tx, project, review.run_id),
    )
