"""What the upload dialog calls: the REST routes, for a signed-in visitor."""

from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query, Request

from hansel.contracts.resources import Upload
from hansel.store.uploads import UploadOptions, get_upload
from hansel_api.dependencies import BackendDep
from hansel_api.receiving import receive_upload
from hansel_api.web.access import Ingester

router = APIRouter()


@router.post("/uploads", status_code=202)
async def create_upload(
    request: Request,
    backend: BackendDep,
    visitor: Ingester,
    name: Annotated[str, Query(max_length=255)] = "upload",
    task: str = "",
    answer: str = "",
) -> Upload:
    options = UploadOptions(task=task or None, answer=answer or None)
    return await receive_upload(backend, visitor.caller.project, request, name, options)


@router.get("/uploads/{upload_id}")
async def read_upload(upload_id: UUID, backend: BackendDep, visitor: Ingester) -> Upload:
    async with backend.read() as tx:
        return await get_upload(tx, visitor.caller.project, upload_id)
