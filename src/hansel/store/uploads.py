"""Raw logs, from acceptance until they are normalized."""

import hashlib
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Self
from uuid import UUID

from asyncpg import Record
from pydantic import BaseModel

from hansel.contracts.messages import UploadReceived
from hansel.contracts.resources import Progress, Upload
from hansel.errors import NotFoundError
from hansel.store.blobs import put_blobs, release_blobs
from hansel.store.direct import Direct, insert_into
from hansel.store.identity import derive_id
from hansel.store.transaction import Transaction

_IN_MEMORY_BYTES = 2**20
_CHUNK_BYTES = 4 * 2**20

_ADD = Direct(f"""
    {insert_into("uploads", "id", "project", "name", "options", "chunks")}
    ON CONFLICT (id) DO UPDATE SET
        options = excluded.options, chunks = excluded.chunks,
        status = DEFAULT, errors = DEFAULT, warnings = DEFAULT, spent = DEFAULT, created_at = DEFAULT
    WHERE uploads.spent
    RETURNING created_at
""")
_THIS = "project = :project AND id = :upload_id"
_SET_CHUNKS = Direct(f"UPDATE uploads SET chunks = :chunks WHERE {_THIS}")
_CLOSE = Direct(f"""
    UPDATE uploads SET
        status = :status, name = :name, errors = :errors, warnings = :warnings,
        chunks = CASE WHEN :keep_raw THEN chunks END, options = CASE WHEN :keep_raw THEN options END
    WHERE {_THIS}
""")
_RAW = Direct(f"SELECT name, chunks, options, created_at FROM uploads WHERE {_THIS}")
_GET = Direct(f"""
    SELECT id, status, name, errors, warnings, created_at,
        ARRAY(SELECT run_id FROM upload_runs WHERE upload_id = uploads.id ORDER BY position) AS run_ids
    FROM uploads WHERE {_THIS}
""")
_LINK = Direct(f"{insert_into('upload_runs', 'project', 'upload_id', 'run_id', 'position')} ON CONFLICT DO NOTHING")


class UploadOptions(BaseModel):
    """What the sender said about a log."""

    task: str | None = None
    answer: str | None = None
    labels: dict[str, str] = {}
    identity: Literal["content", "external_id"] = "content"
    """What makes two runs one. By `external_id`, a later upload replaces the run, as a growing trace needs."""
    part: int = 0
    """A trace's spans that missed its window come without the earlier ones, so each part is a run of its own."""


@dataclass(frozen=True)
class RawUpload:
    name: str
    chunks: list[str]
    options: UploadOptions
    created_at: datetime


class UploadBody:
    """Collects a body in a temporary file, hashing as it goes, so that it is never held whole."""

    def __enter__(self) -> Self:
        self.file = tempfile.SpooledTemporaryFile(_IN_MEMORY_BYTES)
        self.size = 0
        self.hash = hashlib.sha256()
        return self

    def __exit__(self, *_: object) -> None:
        self.file.close()

    def write(self, data: bytes) -> None:
        self.file.write(data)
        self.hash.update(data)
        self.size += len(data)


async def add_upload(tx: Transaction, project: str, name: str, body: UploadBody, options: UploadOptions) -> Upload:
    """Stores the log and queues it, unless the same bytes and options are there already."""
    sha256 = body.hash.hexdigest()
    upload_id = derive_id("upload", project, sha256, options.model_dump(exclude_defaults=True))
    # Most logs are one chunk, whose hash is known already.
    added = await tx.run(
        _ADD, id=upload_id, project=project, name=name, options=options.model_dump_json(), chunks=[sha256]
    )
    if not added:
        return await get_upload(tx, project, upload_id)
    body.file.seek(0)
    chunks: list[str] = []
    while chunk := body.file.read(_CHUNK_BYTES):
        chunks += await put_blobs(tx, project, upload_id, [chunk])
    if chunks != [sha256]:
        await tx.run(_SET_CHUNKS, project=project, upload_id=upload_id, chunks=chunks)
    await tx.emit(UploadReceived(project=project, upload_id=upload_id))
    return Upload(id=upload_id, status="queued", name=name, created_at=added[0]["created_at"])


async def get_upload(tx: Transaction, project: str, upload_id: UUID) -> Upload:
    return Upload(**await _find(tx, _GET, project, upload_id))


async def get_raw_upload(tx: Transaction, project: str, upload_id: UUID) -> RawUpload:
    row = await _find(tx, _RAW, project, upload_id)
    if row["chunks"] is None:
        raise NotFoundError(f"The raw log of upload {upload_id} is no longer kept.")
    return RawUpload(row["name"], row["chunks"], UploadOptions.model_validate(row["options"]), row["created_at"])


async def link_runs(tx: Transaction, project: str, upload_id: UUID, run_ids: Sequence[UUID], first: int) -> None:
    """Records that `run_ids` came from the upload, from position `first` on."""
    link = {"project": project, "upload_id": upload_id}
    await tx.run_each(_LINK, ({**link, "run_id": run, "position": at} for at, run in enumerate(run_ids, first)))


async def close_upload(
    tx: Transaction, project: str, upload_id: UUID, status: Progress, name: str, errors: list[str], warnings: list[str]
) -> None:
    """Records the outcome. The raw log, which is unmasked, is kept only if some of it could not be read."""
    if not errors:
        await release_blobs(tx, project, [upload_id])
    outcome = {"status": status, "name": name, "errors": errors, "warnings": warnings}
    await tx.run(_CLOSE, project=project, upload_id=upload_id, keep_raw=bool(errors), **outcome)


async def _find(tx: Transaction, statement: Direct, project: str, upload_id: UUID) -> Record:
    rows = await tx.run(statement, project=project, upload_id=upload_id)
    if not rows:
        raise NotFoundError(f"No upload has the id {upload_id}.")
    return rows[0]
