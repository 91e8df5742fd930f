"""Large bytes, compressed and stored once a project under their SHA-256."""

import asyncio
import hashlib
from collections.abc import Sequence
from uuid import UUID

import zstandard
from sqlalchemy import bindparam, delete, exists, select
from sqlalchemy.dialects.postgresql import insert

from hansel.errors import NotFoundError
from hansel.store.tables.pipeline import blob_refs, blobs
from hansel.store.transaction import Transaction

# Below this, handing the work to a thread costs more than doing it.
_INLINE_BYTES = 256 * 1024

# The update changes nothing, but locks the row against a release that has not yet seen our reference.
_ADD_BLOB = insert(blobs).on_conflict_do_update(index_elements=["project", "sha256"], set_={"size": blobs.c.size})
_ADD_REF = insert(blob_refs).on_conflict_do_nothing()
_GET = select(blobs.c.data).where(blobs.c.project == bindparam("project"), blobs.c.sha256 == bindparam("sha256"))


async def put_blobs(tx: Transaction, project: str, owner: UUID, contents: Sequence[bytes]) -> list[str]:
    """Stores `contents` on behalf of a run or an upload, and gives their hashes."""
    if not contents:
        return []
    large = sum(map(len, contents)) > _INLINE_BYTES
    rows = await asyncio.to_thread(_pack, project, contents) if large else _pack(project, contents)
    hashes = [str(row["sha256"]) for row in rows]
    by_hash = dict(zip(hashes, rows, strict=True))
    ordered = sorted(by_hash)  # One lock order, so that writers of the same blobs cannot deadlock.
    await tx.db.execute(_ADD_BLOB, [by_hash[sha256] for sha256 in ordered])
    await tx.db.execute(_ADD_REF, [{"project": project, "owner": owner, "sha256": sha256} for sha256 in ordered])
    return hashes


async def get_blob(tx: Transaction, project: str, sha256: str) -> bytes:
    data = await tx.db.scalar(_GET, {"project": project, "sha256": sha256})
    if data is None:
        raise NotFoundError(f"No blob {sha256} is stored. It may have been erased.")
    return zstandard.decompress(data)


async def get_owned_blob(tx: Transaction, project: str, owner: UUID, sha256: str) -> bytes:
    """As `get_blob`, for a hash that a caller named: it must be one of `owner`'s."""
    if not await tx.db.scalar(select(exists().where(blob_refs.c.owner == owner, blob_refs.c.sha256 == sha256))):
        raise NotFoundError(f"{owner} has no such file.")
    return await get_blob(tx, project, sha256)


async def release_blobs(tx: Transaction, project: str, owners: Sequence[UUID]) -> None:
    """Drops the references of `owners`, and with them each blob that nothing else refers to."""
    dropped = delete(blob_refs).where(blob_refs.c.project == project, blob_refs.c.owner.in_(owners))
    released = (blobs.c.project == project) & blobs.c.sha256.in_(
        set(await tx.db.scalars(dropped.returning(blob_refs.c.sha256)))
    )
    # Lock first: the next statement then sees every reference that a concurrent writer added.
    await tx.db.execute(select(blobs.c.sha256).where(released).order_by(blobs.c.sha256).with_for_update())
    in_use = exists().where(blob_refs.c.project == blobs.c.project, blob_refs.c.sha256 == blobs.c.sha256)
    await tx.db.execute(delete(blobs).where(released, ~in_use))


def _pack(project: str, contents: Sequence[bytes]) -> list[dict[str, object]]:
    return [
        {
            "project": project,
            "sha256": hashlib.sha256(content).hexdigest(),
            "size": len(content),
            "data": zstandard.compress(content),
        }
        for content in contents
    ]
