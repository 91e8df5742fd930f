"""Descriptions of the events and the formats. Like `/openapi.json`, they hold no data and need no key."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Response
from fastapi.responses import JSONResponse

from hansel.errors import NotFoundError
from hansel.schemas import NAMES, json_schema
from hansel_api.asyncapi import describe_events
from hansel_api.dependencies import BackendDep
from hansel_api.problems import problem

router = APIRouter(tags=["descriptions"])


@router.get("/asyncapi.json")
async def read_asyncapi(backend: BackendDep) -> dict[str, Any]:
    """The events on NATS, as AsyncAPI 3."""
    return describe_events(backend.settings.nats_prefix)


@router.get("/schemas/{name}.json", response_model=dict[str, Any])
async def read_schema(name: Annotated[str, Path(json_schema_extra={"enum": list(NAMES)})]) -> Response:
    """The JSON Schema of a format."""
    try:
        return JSONResponse(json_schema(name))
    except NotFoundError as error:
        return problem(404, str(error))  # Raised outside /v1, it would be shown as a web page.
