"""Turns the OpenAPI document that FastAPI derives into one that reads well and generates tidy clients."""

import json
import re
from importlib.resources import files
from typing import Any

from fastapi import FastAPI
from fastapi.routing import APIRoute

from hansel.contracts.resources import Problem
from hansel.contracts.trajectory import Trajectory
from hansel.contracts.webhooks import WebhookPayload
from hansel_api.problems import MEDIA_TYPE

DESCRIPTION = """\
Finds the pages and snippets that a web agent's answer rests on, and says when there are none.

Send a key as `Authorization: Bearer KEY`; it decides the project. Errors are RFC 9457 problem documents, and a 429 or
503 has `Retry-After`. A list is `{"items": [], "next_cursor": null}`, and takes `limit` and `cursor`."""

TAGS = {
    "uploads": "Send logs and traces.",
    "search": "Find runs and evidence across the fleet.",
    "runs": "One run, its reports and its trajectory.",
    "replays": "Evidence pages as they are today.",
    "reviews": "People's decisions, and the queue.",
    "statistics": "Counts, rates and throughput.",
    "exports": "Whole lists, and evidence bundles.",
    "pipeline": "Queues, workers and failures.",
    "webhooks": "Signed posts about flagged runs and changed evidence.",
    "access": "Keys and projects.",
    "probes": "Health and metrics.",
    "descriptions": "The events and the formats.",
}


def operation_id(route: APIRoute) -> str:
    return route.name


def install(app: FastAPI) -> None:
    @app.webhooks.post("event", operation_id="receive_webhook", responses={"4XX": {"description": "Refused."}})
    async def receive_webhook(payload: WebhookPayload) -> None:
        """What a webhook's receiver gets, signed as Standard Webhooks describes. Any 2xx means received."""

    derive = app.openapi

    def describe() -> dict[str, Any]:
        if app.openapi_schema is None:
            app.openapi_schema = _polished(derive())
        return app.openapi_schema

    app.openapi = describe  # type: ignore[method-assign]


def _polished(derived: dict[str, Any]) -> dict[str, Any]:
    document: dict[str, Any] = json.loads(re.sub(r"Listing[_\[](\w+?)[_\]]", r"\1List", json.dumps(derived)))
    document["tags"] = [{"name": name, "description": description} for name, description in TAGS.items()]
    schemas = document["components"]["schemas"]
    schemas["Problem"] = Problem.model_json_schema(mode="serialization")
    # A trajectory is served without its nulls, just as one may be sent.
    trajectory = Trajectory.model_json_schema()
    for name, as_sent in {"Trajectory": trajectory, **trajectory["$defs"]}.items():
        schemas[name]["required"] = as_sent.get("required", [])
    for name, example in json.loads(files("hansel_api").joinpath("examples.json").read_bytes()).items():
        schemas[name]["examples"] = [example]
    for operations in document["paths"].values():
        for operation in operations.values():
            _polish_operation(operation)
    return document


def _polish_operation(operation: dict[str, Any]) -> None:
    operation["summary"] = operation["summary"].capitalize()
    for response in operation["responses"].values():
        if problem := response.get("content", {}).get(MEDIA_TYPE):
            problem["schema"] = {"$ref": "#/components/schemas/Problem"}
    parameters = operation.get("parameters", ())
    takes_a_filter = any(parameter["name"] == "q" for parameter in parameters)
    for parameter in parameters:
        if takes_a_filter:
            parameter["allowEmptyValue"] = True
        schema = parameter["schema"]
        # A query has no null: an optional parameter is left out.
        if choices := schema.pop("anyOf", None):
            (only,) = (choice for choice in choices if choice != {"type": "null"})
            schema.update(only)
        for repeated in ("title", "description"):
            schema.pop(repeated, None)
