"""The state of the pipeline: its queues and its workers."""

from datetime import timedelta

from sqlalchemy import delete, extract, func, select
from sqlalchemy.dialects.postgresql import insert

from hansel.contracts.messages import STAGES
from hansel.contracts.pipeline import Queue, Worker
from hansel.store.tables.pipeline import jobs, workers
from hansel.store.transaction import Transaction

REPORT_INTERVAL = timedelta(seconds=5)
_SILENCE = 4 * REPORT_INTERVAL


async def list_queues(tx: Transaction, project: str | None = None) -> list[Queue]:
    """One for every stage, counting the jobs of one project or of all."""
    waiting = jobs.c.failed_at.is_(None)
    counts = select(
        jobs.c.stage,
        func.count().filter(waiting).label("depth"),
        func.coalesce(extract("epoch", func.now() - func.min(jobs.c.created_at).filter(waiting)), 0).label(
            "oldest_seconds"
        ),
        func.count(jobs.c.failed_at).label("failed"),
    ).group_by(jobs.c.stage)
    rows = await tx.all(counts.where(jobs.c.project == project) if project else counts)
    by_stage = {row["stage"]: row for row in rows}
    return [Queue.model_validate(by_stage.get(stage, {"stage": stage})) for stage in STAGES]


async def list_workers(tx: Transaction) -> list[Worker]:
    live = select(workers).where(workers.c.seen_at > func.now() - _SILENCE)
    return [Worker.model_validate(row) for row in await tx.all(live.order_by(workers.c.service, workers.c.name))]


async def report_for_work(tx: Transaction, service: str, name: str) -> None:
    added = insert(workers).values(service=service, name=name)
    await tx.db.execute(added.on_conflict_do_update(index_elements=["name", "service"], set_={"seen_at": func.now()}))


async def sign_off(tx: Transaction, service: str, name: str) -> None:
    """Removes this worker, and any that died without signing off."""
    this = (workers.c.service == service) & (workers.c.name == name)
    await tx.db.execute(delete(workers).where(this | (workers.c.seen_at < func.now() - _SILENCE)))
