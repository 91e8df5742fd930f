"""Jobs that were given up: the dead letters, which an operator can read and retry."""

from uuid import UUID

from sqlalchemy import delete, func, select, update

from hansel.contracts.messages import (
    MESSAGE,
    EvidenceExtracted,
    JobFailed,
    Message,
    ReplayRequested,
    TrajectoryStored,
    UploadReceived,
)
from hansel.contracts.pipeline import Failure
from hansel.errors import NotFoundError
from hansel.store.ordering import Position, newest_first
from hansel.store.tables.pipeline import jobs, replays, runs, uploads
from hansel.store.transaction import Transaction


async def fail_job(tx: Transaction, message: Message, reason: str) -> bool:
    """Gives the job up, and shows the reason on its upload, run or replay. False if the job is gone."""
    failed = update(jobs).where(jobs.c.id == message.id, jobs.c.failed_at.is_(None))
    stage = await tx.db.scalar(failed.values(failed_at=func.now(), error=reason).returning(jobs.c.stage))
    if stage is None:
        return False
    await _show(tx, message, reason)
    await tx.emit(JobFailed(project=message.project, failure_id=message.id, failed_stage=stage))
    return True


async def retry_failure(tx: Transaction, project: str, failure_id: UUID) -> None:
    """Queues a failed job again, with all of its attempts."""
    failed = delete(jobs).where(jobs.c.project == project, jobs.c.id == failure_id, jobs.c.failed_at.is_not(None))
    recorded = await tx.db.scalar(failed.returning(jobs.c.message))
    if recorded is None:
        raise NotFoundError(f"No failure has the id {failure_id}. It may have been retried already.")
    message = MESSAGE.validate_json(recorded)
    await _show(tx, message, None)
    await tx.emit(message)


async def list_failures(tx: Transaction, project: str, limit: int, after: Position | None = None) -> list[Failure]:
    """Newest first."""
    failed = select(jobs).where(jobs.c.project == project, jobs.c.failed_at.is_not(None))
    rows = await tx.all(newest_first(failed, jobs.c.failed_at, jobs.c.id, limit, after))
    return [Failure.model_validate(row) for row in rows]


async def _show(tx: Transaction, message: Message, error: str | None) -> None:
    """Marks what the job works on as failed with `error`, or as queued if there is none."""
    status = "failed" if error else "queued"
    match message:
        case UploadReceived():
            upload = update(uploads).where(uploads.c.id == message.upload_id)
            await tx.db.execute(upload.values(status=status, errors=[error] if error else []))
        case TrajectoryStored():
            await tx.db.execute(update(runs).where(runs.c.id == message.run_id).values(status=status, error=error))
        case EvidenceExtracted() | ReplayRequested():
            replay = update(replays).where(replays.c.id == message.replay_id)
            await tx.db.execute(replay.values(status=status, error=error))
