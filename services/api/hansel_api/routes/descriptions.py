"""Descriptions of the events and the formats. Like `/openapi.json`, they hold no data and need no key."""

from typing import Annotated, Any

from fastapi import APIRouter, Path

from hansel.schemas import NAMES, json_schema
from hansel_api.asyncapi import describe_events
from hansel_api.dependencies import BackendDep

router = APIRouter(tags=["descriptions"])


@router.get("/asyncapi.json")
async def read_asyncapi(backend: BackendDep) -> dict[str, Any]:
    """The events on NATS, as AsyncAPI 3."""
    return describe_events(backend.settings.nats_prefix)


@router.get("/schemas/{name}.json")
async def read_schema(name: Annotated[str, Path(json_schema_extra={"enum": list(NAMES)})]) -> dict[str, Any]:
    """The JSON Schema of a format."""
    return json_schema(name)
