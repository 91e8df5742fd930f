"""Trajectories, stored in parts so that a few steps of a long run can be read without the rest."""

import hashlib
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from asyncpg import Record
from pydantic import TypeAdapter

from hansel.contracts.trajectory import Step, Trajectory
from hansel.errors import NotFoundError
from hansel.store.blobs import get_blob, put_blobs
from hansel.store.direct import Direct, insert_into
from hansel.store.transaction import Transaction

_PART_BYTES = 256 * 1024
_STEPS = TypeAdapter(list[Step])

_ADD = Direct(insert_into("trajectories", "project", "run_id", "sha256", "head", "parts", "part_starts"))
_GET = Direct("SELECT head, parts, part_starts FROM trajectories WHERE project = :project AND run_id = :run_id")


@dataclass(frozen=True)
class PackedTrajectory:
    """A trajectory as it is stored."""

    sha256: str
    head: str
    parts: list[bytes]
    part_starts: list[int]


def pack_trajectory(trajectory: Trajectory) -> PackedTrajectory:
    head = trajectory.model_copy(update={"steps": []}).model_dump_json(exclude_none=True)
    digest = hashlib.sha256(head.encode())
    groups: list[list[bytes]] = []
    starts: list[int] = []
    size = 0
    for index, step in enumerate(trajectory.steps):
        encoded = step.model_dump_json(exclude_defaults=True).encode()
        digest.update(encoded)
        if not groups or size + len(encoded) > _PART_BYTES:
            groups.append([])
            starts.append(index)
            size = 0
        groups[-1].append(encoded)
        size += len(encoded)
    return PackedTrajectory(digest.hexdigest(), head, [b"[%s]" % b",".join(group) for group in groups], starts)


async def add_trajectory(tx: Transaction, project: str, run_id: UUID, packed: PackedTrajectory) -> None:
    parts = await put_blobs(tx, project, run_id, packed.parts)
    row = {"sha256": packed.sha256, "head": packed.head, "parts": parts, "part_starts": packed.part_starts}
    await tx.run(_ADD, project=project, run_id=run_id, **row)


async def get_trajectory(tx: Transaction, project: str, run_id: UUID) -> Trajectory:
    row = await _manifest(tx, project, run_id)
    trajectory = Trajectory.model_validate_json(row["head"])
    for sha256 in row["parts"]:
        trajectory.steps += _STEPS.validate_json(await get_blob(tx, project, sha256))
    return trajectory


async def get_steps(tx: Transaction, project: str, run_id: UUID, indexes: Iterable[int]) -> dict[int, Step]:
    """Those of the steps at `indexes` that exist."""
    row = await _manifest(tx, project, run_id)
    wanted, starts = set(indexes), row["part_starts"]
    found: dict[int, Step] = {}
    for part in sorted({bisect_right(starts, index) - 1 for index in wanted} - {-1}):
        steps = _STEPS.validate_json(await get_blob(tx, project, row["parts"][part]))
        found |= {index: step for index, step in enumerate(steps, starts[part]) if index in wanted}
    return found


async def _manifest(tx: Transaction, project: str, run_id: UUID) -> Record:
    rows = await tx.run(_GET, project=project, run_id=run_id)
    if not rows:
        raise NotFoundError(f"No run has the id {run_id}.")
    return rows[0]
