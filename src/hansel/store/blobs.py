"""Large bytes, compressed and stored once a project under their SHA-256."""

import asyncio
import hashlib
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

import zstandard
from sqlalchemy import delete, select, tuple_
from sqlalchemy.dialects.postgresql import insert

from hansel.errors import MisconfiguredError, NotFoundError
from hansel.store.direct import Direct
from hansel.store.objects import ObjectStore
from hansel.store.tables.pipeline import blobs
from hansel.store.transaction import Transaction

# Below this, handing the work to a thread costs more than doing it.
_INLINE_BYTES = 256 * 1024

_COLLECT_BATCH = 200

# The update also locks the row against a release that has not yet seen our reference.
_PUT = Direct("""
    WITH stored AS (
        INSERT INTO blobs (project, sha256, size, data) VALUES (:project, :sha256, :size, :data)
        ON CONFLICT (project, sha256) DO UPDATE SET released = false
        RETURNING project, sha256, data IS NULL AS outside
    ),
    referred AS (
        INSERT INTO blob_refs (project, sha256, owner) SELECT project, sha256, :owner FROM stored ON CONFLICT DO NOTHING
    )
    SELECT sha256, outside FROM stored
""")
_GET = Direct("SELECT data FROM blobs WHERE project = :project AND sha256 = :sha256 AND NOT released")
_LET_GO = Direct("""
    WITH dropped AS (DELETE FROM blob_refs WHERE project = :project AND owner = ANY(:owners) RETURNING sha256)
    SELECT sha256, data IS NULL AS outside FROM blobs
    WHERE project = :project AND sha256 = ANY(ARRAY(TABLE dropped)) ORDER BY sha256 FOR UPDATE
""")
_UNUSED = """project = :project AND sha256 = :sha256
    AND NOT EXISTS (SELECT FROM blob_refs WHERE project = :project AND sha256 = :sha256)"""
_DELETE = Direct(f"DELETE FROM blobs WHERE {_UNUSED}")
_MARK_RELEASED = Direct(f"UPDATE blobs SET released = true WHERE {_UNUSED}")


async def put_blobs(tx: Transaction, project: str, owner: UUID, contents: Sequence[bytes]) -> list[str]:
    """Stores `contents` on behalf of a run or an upload, and gives their hashes."""
    if not contents:
        return []
    large = sum(map(len, contents)) > _INLINE_BYTES
    packed = await asyncio.to_thread(_pack, contents) if large else _pack(contents)
    distinct = sorted(set(packed))  # One lock order, so that writers of the same blobs cannot deadlock.
    rows = [{"project": project, "owner": owner, **blob._asdict()} for blob in distinct]
    if tx.objects is None:
        await tx.run_each(_PUT, rows)
    else:
        stored = await tx.run_each(_PUT, [row | {"data": None} for row in rows])
        outside = {row["sha256"] for row in stored if row["outside"]}
        tx.objects_written += ((project, sha256) for sha256 in outside)
        # Written even if the row was there: its object may have been deleted by a collection that then failed.
        await asyncio.gather(
            *(tx.objects.put(project, blob.sha256, blob.data) for blob in distinct if blob.sha256 in outside)
        )
    return [blob.sha256 for blob in packed]


async def get_blob(tx: Transaction, project: str, sha256: str) -> bytes:
    rows = await tx.run(_GET, project=project, sha256=sha256)
    if not rows:
        raise NotFoundError(f"No blob {sha256} is stored. It may have been erased.")
    return zstandard.decompress(rows[0]["data"] or await _objects(tx).get(project, sha256))


async def release_blobs(tx: Transaction, project: str, owners: Sequence[UUID]) -> None:
    """Drops the references of `owners`, and with them each blob that nothing else refers to."""
    # Lock first: the next statements then see every reference that a concurrent writer added.
    locked = [{"project": project, **row} for row in await tx.run(_LET_GO, project=project, owners=owners)]
    await tx.run_each(_DELETE, (blob for blob in locked if not blob["outside"]))
    # A rollback could not bring an object back, so `collect_objects` deletes it after this has been committed.
    await tx.run_each(_MARK_RELEASED, (blob for blob in locked if blob["outside"]))


async def release_strays(tx: Transaction, strays: Sequence[tuple[str, str]]) -> None:
    """Marks for deletion the objects that were written for a transaction that was then rolled back."""
    if strays:
        rows = [{"project": project, "sha256": sha256, "size": 0, "released": True} for project, sha256 in strays]
        await tx.db.execute(insert(blobs).on_conflict_do_nothing(), rows)


async def collect_objects(tx: Transaction) -> int:
    """Deletes a batch of released objects, and gives their number."""
    batch = select(blobs.c.project, blobs.c.sha256).where(blobs.c.released).limit(_COLLECT_BATCH)
    released = [(project, sha256) for project, sha256 in await tx.db.execute(batch.with_for_update(skip_locked=True))]
    if released:
        await _objects(tx).delete(released)
        await tx.db.execute(delete(blobs).where(tuple_(blobs.c.project, blobs.c.sha256).in_(released)))
    return len(released)


def _objects(tx: Transaction) -> ObjectStore:
    if tx.objects is None:
        raise MisconfiguredError("Some blobs are in an object store. Give every service the same HANSEL_BLOB_URL.")
    return tx.objects


class _Packed(NamedTuple):
    sha256: str
    size: int
    data: bytes


def _pack(contents: Sequence[bytes]) -> list[_Packed]:
    return [_Packed(hashlib.sha256(each).hexdigest(), len(each), zstandard.compress(each)) for each in contents]
