"""Large bytes, compressed and stored once a project under their SHA-256."""

import asyncio
import hashlib
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

import zstandard
from sqlalchemy import ARRAY, Text, any_, bindparam, delete, exists, literal, select, tuple_, update
from sqlalchemy.dialects.postgresql import insert

from hansel.errors import MisconfiguredError, NotFoundError
from hansel.store.objects import ObjectStore
from hansel.store.tables.pipeline import blob_refs, blobs
from hansel.store.transaction import Transaction

# Below this, handing the work to a thread costs more than doing it.
_INLINE_BYTES = 256 * 1024

_COLLECT_BATCH = 200

# The update also locks the row against a release that has not yet seen our reference.
_ADD_BLOB = insert(blobs).on_conflict_do_update(index_elements=["project", "sha256"], set_={"released": False})
_ADD_REF = insert(blob_refs).on_conflict_do_nothing()
_GET = select(blobs.c.data).where(
    blobs.c.project == bindparam("project"), blobs.c.sha256 == bindparam("sha256"), ~blobs.c.released
)


async def put_blobs(tx: Transaction, project: str, owner: UUID, contents: Sequence[bytes]) -> list[str]:
    """Stores `contents` on behalf of a run or an upload, and gives their hashes."""
    if not contents:
        return []
    large = sum(map(len, contents)) > _INLINE_BYTES
    packed = await asyncio.to_thread(_pack, contents) if large else _pack(contents)
    distinct = sorted(set(packed))  # One lock order, so that writers of the same blobs cannot deadlock.
    rows = [{"project": project, "sha256": blob.sha256, "size": blob.size, "data": blob.data} for blob in distinct]
    if tx.objects is None:
        await tx.db.execute(_ADD_BLOB, rows)
    else:
        added = _ADD_BLOB.returning(blobs.c.sha256, blobs.c.data.is_(None))
        outside = {
            sha256
            for sha256, is_outside in await tx.db.execute(added, [row | {"data": None} for row in rows])
            if is_outside
        }
        tx.objects_written += ((project, sha256) for sha256 in outside)
        # Written even if the row was there: its object may have been deleted by a collection that then failed.
        await asyncio.gather(
            *(tx.objects.put(project, blob.sha256, blob.data) for blob in distinct if blob.sha256 in outside)
        )
    await tx.db.execute(_ADD_REF, [{"project": project, "owner": owner, "sha256": blob.sha256} for blob in distinct])
    return [blob.sha256 for blob in packed]


async def get_blob(tx: Transaction, project: str, sha256: str) -> bytes:
    row = await tx.first(_GET, {"project": project, "sha256": sha256})
    if row is None:
        raise NotFoundError(f"No blob {sha256} is stored. It may have been erased.")
    return zstandard.decompress(row["data"] or await _objects(tx).get(project, sha256))


async def release_blobs(tx: Transaction, project: str, owners: Sequence[UUID]) -> None:
    """Drops the references of `owners`, and with them each blob that nothing else refers to."""
    dropped = delete(blob_refs).where(blob_refs.c.project == project, blob_refs.c.owner.in_(owners))
    hashes = list(await tx.db.scalars(dropped.returning(blob_refs.c.sha256)))
    released = (blobs.c.project == project) & (blobs.c.sha256 == any_(literal(hashes, ARRAY(Text))))
    # Lock first: the next statement then sees every reference that a concurrent writer added.
    outside = select(blobs.c.data.is_(None)).where(released).order_by(blobs.c.sha256)
    locked = await tx.db.scalars(outside.with_for_update())
    in_use = exists().where(blob_refs.c.project == blobs.c.project, blob_refs.c.sha256 == blobs.c.sha256)
    await tx.db.execute(delete(blobs).where(released, ~in_use, blobs.c.data.is_not(None)))
    if any(locked):
        # A rollback could not bring an object back, so `collect_objects` deletes it after this has been committed.
        await tx.db.execute(update(blobs).where(released, ~in_use).values(released=True))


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
