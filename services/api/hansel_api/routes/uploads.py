"""Sending logs."""

from collections.abc import AsyncIterator
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse

from hansel.contracts.resources import Upload
from hansel.run_labels import parse_labels
from hansel.store.blobs import get_blob
from hansel.store.uploads import UploadOptions, get_raw_upload, get_upload
from hansel_api.dependencies import Admin, BackendDep, Ingester, IngesterOrReader
from hansel_api.receiving import receive_upload

router = APIRouter(prefix="/v1", tags=["uploads"])

_ANY_LOG = {
    "required": True,
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
}


@router.post("/uploads", status_code=202, openapi_extra={"requestBody": _ANY_LOG})
async def create_upload(
    request: Request,
    response: Response,
    backend: BackendDep,
    caller: Ingester,
    task: Annotated[str | None, Query(description="The task, for a log that lacks it.")] = None,
    answer: Annotated[str | None, Query(description="The agent's answer, for a log that lacks it.")] = None,
    label: Annotated[list[str] | None, Query(description="`key=value`, added to each run. May be repeated.")] = None,
    name: Annotated[str, Query(max_length=255, description="The file's name, for messages.")] = "upload",
) -> Upload:
    """Stores a log in any known format. A 202 means that it is durably stored, and will be audited."""
    options = UploadOptions(task=task, answer=answer, labels=parse_labels(label or []))
    upload = await receive_upload(backend, caller.project, request, name, options)
    response.headers["Location"] = f"/v1/uploads/{upload.id}"
    return upload


@router.get("/uploads/{upload_id}")
async def read_upload(upload_id: UUID, backend: BackendDep, caller: IngesterOrReader) -> Upload:
    """The runs found in an upload, and what could not be read."""
    async with backend.read() as tx:
        return await get_upload(tx, caller.project, upload_id)


@router.get("/uploads/{upload_id}/raw", response_class=Response, responses={200: {"content": _ANY_LOG["content"]}})
async def read_raw_upload(upload_id: UUID, backend: BackendDep, caller: Admin) -> Response:
    """The log as it was sent, unmasked. Once read, it is kept only if it failed in whole or part, and for a time."""
    async with backend.read() as tx:
        raw = await get_raw_upload(tx, caller.project, upload_id)

    async def chunks() -> AsyncIterator[bytes]:
        for sha256 in raw.chunks:
            async with backend.read() as tx:
                chunk = await get_blob(tx, caller.project, sha256)
            yield chunk

    headers = {"Content-Disposition": "attachment", "X-Content-Type-Options": "nosniff"}
    return StreamingResponse(chunks(), media_type="application/octet-stream", headers=headers)
