"""Sending logs."""

from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query, Request, Response

from hansel.contracts.resources import Upload
from hansel.run_labels import parse_labels
from hansel.store.uploads import UploadOptions, get_upload
from hansel_api.dependencies import BackendDep, Ingester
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
async def read_upload(upload_id: UUID, backend: BackendDep, caller: Ingester) -> Upload:
    """The runs found in an upload, and what could not be read."""
    async with backend.read() as tx:
        return await get_upload(tx, caller.project, upload_id)
