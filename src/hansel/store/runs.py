"""A run's row: the summary that lists, filters and statistics work on."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from uuid import UUID

from sqlalchemy import bindparam, delete, exists, select, update

from hansel.contracts.messages import EngineName, TrajectoryStored
from hansel.contracts.resources import Run
from hansel.contracts.trajectory import Trajectory, group_pages
from hansel.errors import NotFoundError
from hansel.sites import site_of
from hansel.store.blobs import release_blobs
from hansel.store.direct import Direct, insert_into
from hansel.store.identity import derive_id
from hansel.store.tables.pipeline import jobs, reports, trajectories
from hansel.store.tables.queries import runs
from hansel.store.trajectories import PackedTrajectory, add_trajectory, pack_trajectory
from hansel.store.transaction import Transaction

# The row holds only the start of long values, so that it stays small and fits an index.
NAME_LENGTH = 200
TEXT_LENGTH = 2000
_MOST_SITES = 100
_MOST_LABELS = 50

RUN_COLUMNS = [runs.c[name] for name in Run.model_fields]

_SUMMARY = (
    "external_id", "task", "answer", "agent", "agent_version", "model", "labels", "sites", "steps", "pages",
    "started_at", "created_at",
)  # fmt: skip
_ADD = Direct(f"{insert_into('runs', 'id', 'project', *_SUMMARY)} ON CONFLICT DO NOTHING RETURNING id")
_GET = select(*RUN_COLUMNS).where(runs.c.project == bindparam("project"), runs.c.id == bindparam("run_id"))
_UNAUDITED: dict[str, object] = {
    "status": "queued",
    "findings": [],
    "drifted": False,
    "review_state": "unreviewed",  # A decision on part of a run says nothing of the answer that it ends with.
    **dict.fromkeys(["error", "report_id", "verdict", "risk", "evidence_pages", "snapshot_statuses", "audited_at"]),
}


@dataclass(frozen=True)
class NewRun:
    """A run that is ready to be stored. Making one takes CPU and no I/O."""

    id: UUID
    project: str
    received_at: datetime
    summary: dict[str, object]
    trajectory: PackedTrajectory


def prepare_run(project: str, trajectory: Trajectory, received_at: datetime, *, by_external_id: bool = False) -> NewRun:
    packed = pack_trajectory(trajectory)
    identity = ("external_id", trajectory.id) if by_external_id and trajectory.id else ("content", packed.sha256)
    pages = group_pages(trajectory.steps)
    labels = list(trajectory.labels.items())[:_MOST_LABELS]
    summary: dict[str, object] = {
        "external_id": _start(trajectory.id, TEXT_LENGTH),
        "task": _start(trajectory.task, TEXT_LENGTH),
        "answer": _start(trajectory.answer, TEXT_LENGTH),
        "agent": _start(trajectory.agent.name, NAME_LENGTH),
        "agent_version": _start(trajectory.agent.version, NAME_LENGTH),
        "model": _start(trajectory.agent.model, NAME_LENGTH),
        "labels": {key[:NAME_LENGTH]: value[:NAME_LENGTH] for key, value in labels},
        "sites": list(dict.fromkeys(filter(None, (site_of(page.url) for page in pages))))[:_MOST_SITES],
        "steps": len(trajectory.steps),
        "pages": len(pages),
        "started_at": _plausible(trajectory.started_at) or received_at,
        "created_at": received_at,
    }
    return NewRun(derive_id("run", project, *identity), project, received_at, summary, packed)


async def add_runs(tx: Transaction, batch: Sequence[NewRun]) -> None:
    """Stores the runs and queues their audits. A run that is already there is left alone, unless it has grown."""
    # One lock order, so that uploads which share runs cannot deadlock.
    distinct = sorted({run.id: run for run in batch}.values(), key=lambda run: run.id)
    rows = (
        run.summary | {"id": run.id, "project": run.project, "labels": json.dumps(run.summary["labels"])}
        for run in distinct
    )
    added = {row["id"] for row in await tx.run_each(_ADD, rows)}
    fresh = [run for run in distinct if run.id in added or await _make_way(tx, run)]
    for run in fresh:
        await add_trajectory(tx, run.project, run.id, run.trajectory)
    await tx.emit(*(TrajectoryStored(project=run.project, run_id=run.id) for run in fresh))


async def get_run(tx: Transaction, project: str, run_id: UUID, *, lock: bool = False) -> Run:
    statement = _GET.with_for_update(key_share=True) if lock else _GET
    row = await tx.first(statement, {"project": project, "run_id": run_id})
    if row is None:
        raise NotFoundError(f"No run has the id {run_id}.")
    return Run.model_validate(row)


async def request_audit(tx: Transaction, project: str, run_id: UUID, engine: EngineName | None = None) -> Run:
    """Queues the run again. Its current report stays until the new one is written, and is then kept as history."""
    run = await get_run(tx, project, run_id, lock=True)
    await tx.db.execute(delete(jobs).where(jobs.c.run_id == run_id, jobs.c.stage == "extract"))
    await tx.db.execute(update(runs).where(runs.c.id == run_id).values(status="queued", error=None))
    await tx.emit(TrajectoryStored(project=project, run_id=run_id, engine=engine))
    return run.model_copy(update={"status": "queued", "error": None})


async def _make_way(tx: Transaction, run: NewRun) -> bool:
    """Clears what is stored of an earlier, different trajectory of this run; False if there is none to replace."""
    stored = await get_run(tx, run.project, run.id, lock=True)
    same = exists().where(trajectories.c.run_id == run.id, trajectories.c.sha256 == run.trajectory.sha256)
    overtaken = run.received_at < stored.created_at
    if overtaken or stored.hold or await tx.db.scalar(select(same)):
        return False
    # Earlier reports quote steps by position, so they do not describe the new trajectory.
    for table in (jobs, reports, trajectories):
        await tx.db.execute(delete(table).where(table.c.run_id == run.id))
    await release_blobs(tx, run.project, [run.id])
    await tx.db.execute(update(runs).where(runs.c.id == run.id).values(run.summary | _UNAUDITED))
    return True


def _start(text: str | None, length: int) -> str | None:
    return text[:length] if text else None


def _plausible(time: datetime | None) -> datetime | None:
    """`time` with a zone, unless it is a placeholder such as the year 1."""
    if time is None or not 2000 <= time.year < 2200:
        return None
    return time if time.tzinfo else time.replace(tzinfo=UTC)
