"""Raw logs, from acceptance until they are normalized."""

import hashlib
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Self
from uuid import UUID

from pydantic import BaseModel
from sqlalchemy import bindparam, func, select, update
from sqlalchemy.dialects.postgresql import insert

from hansel.contracts.messages import UploadReceived
from hansel.contracts.resources import Progress, Upload
from hansel.errors import NotFoundError
from hansel.store.blobs import put_blobs, release_blobs
from hansel.store.identity import derive_id
from hansel.store.tables.pipeline import upload_runs, uploads
from hansel.store.transaction import Transaction

_IN_MEMORY_BYTES = 2**20
_CHUNK_BYTES = 4 * 2**20

_NEW = insert(uploads)
_ANEW = {name: _NEW.excluded[name] for name in ("status", "options", "errors", "warnings", "spent", "created_at")}
_ADD = _NEW.on_conflict_do_update(index_elements=["id"], set_=_ANEW, where=uploads.c.spent).returning(
    uploads.c.created_at
)
_THIS = (uploads.c.project == bindparam("in_project")) & (uploads.c.id == bindparam("upload_id"))
_CHANGE = update(uploads).where(_THIS)
_RAW = select(uploads.c.name, uploads.c.chunks, uploads.c.options, uploads.c.created_at).where(_THIS)
_RUN_IDS = select(upload_runs.c.run_id).where(upload_runs.c.upload_id == uploads.c.id).order_by(upload_runs.c.position)
_GET = select(uploads, func.array(_RUN_IDS.scalar_subquery()).label("run_ids")).where(_THIS)
_LINK = insert(upload_runs).on_conflict_do_nothing()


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
    upload_id = derive_id("upload", project, body.hash.hexdigest(), options.model_dump(exclude_defaults=True))
    row = {"id": upload_id, "project": project, "name": name, "options": options.model_dump()}
    created_at = await tx.db.scalar(_ADD, row)
    if created_at is None:
        return await get_upload(tx, project, upload_id)
    body.file.seek(0)
    chunks: list[str] = []
    while chunk := body.file.read(_CHUNK_BYTES):
        chunks += await put_blobs(tx, project, upload_id, [chunk])
    await tx.db.execute(_CHANGE, {"in_project": project, "upload_id": upload_id, "chunks": chunks})
    await tx.emit(UploadReceived(project=project, upload_id=upload_id))
    return Upload(id=upload_id, status="queued", name=name, created_at=created_at)


async def get_upload(tx: Transaction, project: str, upload_id: UUID) -> Upload:
    row = await tx.first(_GET, {"in_project": project, "upload_id": upload_id})
    if row is None:
        raise NotFoundError(f"No upload has the id {upload_id}.")
    return Upload.model_validate(row)


async def get_raw_upload(tx: Transaction, project: str, upload_id: UUID) -> RawUpload:
    row = await tx.first(_RAW, {"in_project": project, "upload_id": upload_id})
    if row is None:
        raise NotFoundError(f"No upload has the id {upload_id}.")
    if row["chunks"] is None:
        raise NotFoundError(f"The raw log of upload {upload_id} is no longer kept.")
    return RawUpload(row["name"], row["chunks"], UploadOptions.model_validate(row["options"]), row["created_at"])


async def link_runs(tx: Transaction, project: str, upload_id: UUID, run_ids: Sequence[UUID], first: int) -> None:
    """Records that `run_ids` came from the upload, from position `first` on."""
    if run_ids:
        link = {"project": project, "upload_id": upload_id}
        await tx.db.execute(_LINK, [{**link, "run_id": run, "position": at} for at, run in enumerate(run_ids, first)])


async def close_upload(
    tx: Transaction, project: str, upload_id: UUID, status: Progress, name: str, errors: list[str], warnings: list[str]
) -> None:
    """Records the outcome. The raw log, which is unmasked, is kept only if some of it could not be read."""
    outcome: dict[str, object] = {"status": status, "name": name, "errors": errors, "warnings": warnings}
    if not errors:
        outcome |= {"chunks": None, "options": None}
        await release_blobs(tx, project, [upload_id])
    await tx.db.execute(_CHANGE, {"in_project": project, "upload_id": upload_id, **outcome})
