"""The JSON Schemas of the formats that other programs read or write."""

from typing import Any

from hansel.contracts.base import Contract
from hansel.contracts.exports import Manifest
from hansel.contracts.messages import MESSAGE
from hansel.contracts.report import Report
from hansel.contracts.trajectory import Trajectory
from hansel.contracts.webhooks import WebhookPayload
from hansel.errors import NotFoundError

_WRITTEN: dict[str, type[Contract]] = {"report": Report, "webhook": WebhookPayload, "bundle": Manifest}
NAMES = ("trajectory", "event", *_WRITTEN)


def json_schema(name: str) -> dict[str, Any]:
    if name == "trajectory":
        schema = Trajectory.model_json_schema() | {"required": ["format", "steps"]}
    elif name == "event":
        schema = {"title": "Event", **MESSAGE.json_schema(mode="serialization")}
    elif name in _WRITTEN:
        schema = _WRITTEN[name].model_json_schema(mode="serialization")
    else:
        raise NotFoundError(f"No schema is named {name!r}. There are {', '.join(NAMES)}.")
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
