"""Replays and their snapshots. Each one adds to a run's history."""

from collections import Counter
from collections.abc import Sequence
from uuid import UUID, uuid4

from sqlalchemy import ColumnElement, func, insert, select, update

from hansel.contracts.messages import ReplayRequested, SnapshotTaken
from hansel.contracts.report import LaterClaim
from hansel.contracts.resources import Replay
from hansel.contracts.snapshot import Capture
from hansel.errors import ConflictError, NotFoundError
from hansel.store.blobs import get_blob, put_blobs
from hansel.store.evidence import mark_drift
from hansel.store.ordering import Position, newest_first
from hansel.store.runs import get_run
from hansel.store.tables.pipeline import replays
from hansel.store.tables.queries import runs
from hansel.store.transaction import Transaction


async def add_replay(tx: Transaction, project: str, run_id: UUID, report_id: UUID) -> Replay:
    """A queued replay. The caller emits the event that sets a replayer to work on it."""
    added = insert(replays).values(id=uuid4(), project=project, run_id=run_id, report_id=report_id)
    return Replay.model_validate(await tx.first(added.returning(replays)))


async def request_replay(tx: Transaction, project: str, run_id: UUID) -> Replay:
    """Queues a replay of the current report's evidence, unless one is waiting already."""
    run = await get_run(tx, project, run_id, lock=True)
    if run.report_id is None:
        raise ConflictError(f"Run {run_id} has no report to replay yet. Ask again once it is audited.")
    if waiting := await _newest(tx, replays.c.report_id == run.report_id, replays.c.status == "queued"):
        return waiting
    replay = await add_replay(tx, project, run_id, run.report_id)
    await tx.emit(ReplayRequested(project=project, run_id=run_id, replay_id=replay.id))
    return replay


async def finish_replay(
    tx: Transaction, project: str, replay: Replay, captures: Sequence[Capture], *, recheck: bool = False
) -> SnapshotTaken:
    """Stores what a replay found. With `recheck`, today's text is kept for the extractor to check claims against."""
    files = [content for capture in captures for content in (capture.html, capture.screenshot) if content is not None]
    await put_blobs(tx, project, replay.run_id, files)
    texts = {capture.snapshot.page: capture.text.encode() for capture in captures if recheck and capture.text}
    text_hashes = await put_blobs(tx, project, replay.run_id, list(texts.values()))
    snapshots = [capture.snapshot for capture in captures]
    drifted = sum(drift in ("changed", "gone") for snapshot in snapshots for drift in snapshot.snippets.values())
    still_current = update(runs).where(runs.c.id == replay.run_id, runs.c.report_id == replay.report_id)
    found = {"drifted": drifted > 0, "snapshot_statuses": [snapshot.status for snapshot in snapshots]}
    if await tx.db.scalar(still_current.values(found).returning(runs.c.id)):
        await mark_drift(tx, replay.run_id, snapshots)
    await tx.db.execute(
        update(replays)
        .where(replays.c.id == replay.id)
        .values(
            status="done",
            error=None,
            snapshots=[snapshot.model_dump(mode="json") for snapshot in snapshots],
            texts=dict(zip(texts, text_hashes, strict=True)),
            finished_at=func.now(),
        )
    )
    taken = SnapshotTaken(
        project=project,
        run_id=replay.run_id,
        replay_id=replay.id,
        statuses=Counter(snapshot.status for snapshot in snapshots),
        drifted=drifted,
        recheck=bool(texts),
    )
    await tx.emit(taken)
    return taken


async def get_replay(tx: Transaction, project: str, replay_id: UUID) -> Replay:
    replay = await _newest(tx, replays.c.project == project, replays.c.id == replay_id)
    if replay is None:
        raise NotFoundError(f"No replay has the id {replay_id}.")
    return replay


async def latest_replay(tx: Transaction, report_id: UUID) -> Replay | None:
    """The newest finished replay of a report."""
    return await _newest(tx, replays.c.report_id == report_id, replays.c.status == "done")


async def list_replays(
    tx: Transaction, project: str, run_id: UUID, limit: int | None = None, after: Position | None = None
) -> list[Replay]:
    """The run's replays, newest first."""
    of_run = select(replays).where(replays.c.project == project, replays.c.run_id == run_id)
    rows = await tx.all(newest_first(of_run, replays.c.created_at, replays.c.id, limit, after))
    return [Replay.model_validate(row) for row in rows]


async def get_replayed_texts(tx: Transaction, project: str, replay_id: UUID) -> dict[int, str]:
    hashes = await tx.db.scalar(select(replays.c.texts).where(replays.c.id == replay_id)) or {}
    return {int(page): (await get_blob(tx, project, sha256)).decode() for page, sha256 in hashes.items()}


async def add_later_evidence(tx: Transaction, replay_id: UUID, claims: Sequence[LaterClaim]) -> None:
    later_evidence = [claim.model_dump(mode="json") for claim in claims]
    await tx.db.execute(update(replays).where(replays.c.id == replay_id).values(later_evidence=later_evidence))


async def _newest(tx: Transaction, *conditions: ColumnElement[bool]) -> Replay | None:
    row = await tx.first(select(replays).where(*conditions).order_by(replays.c.created_at.desc()).limit(1))
    return Replay.model_validate(row) if row else None
