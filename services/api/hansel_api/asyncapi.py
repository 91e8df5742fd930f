"""The AsyncAPI document of the events on NATS, made from their contracts."""

from importlib.metadata import version
from typing import Any, get_args

from pydantic.json_schema import models_json_schema

from hansel.contracts import messages
from hansel.contracts.messages import STAGE_EVENTS, Message


def describe_events(prefix: str) -> dict[str, Any]:
    """`prefix` names the stream, and starts every subject."""
    events = {kind.model_fields["event"].default: kind for kind in get_args(Message)}
    _, schemas = models_json_schema(
        [(kind, "serialization") for kind in events.values()], ref_template="#/components/schemas/{model}"
    )
    readers = {event: stage for stage, event in STAGE_EVENTS.items()}
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "HANSEL events",
            "version": version("hansel-audit"),
            "description": f"{messages.__doc__} Read the JetStream stream `{prefix}` with a consumer of your own.",
        },
        "defaultContentType": "application/json",
        "channels": {
            event: {
                "address": f"{prefix}.{{project}}.{event}",
                "description": f"The `{readers[event]}` stage reads it too." if event in readers else kind.__doc__,
                "parameters": {"project": {"$ref": "#/components/parameters/project"}},
                "messages": {kind.__name__: {"$ref": f"#/components/messages/{kind.__name__}"}},
            }
            for event, kind in events.items()
        },
        "operations": {
            f"send_{event}": {
                "action": "send",
                "summary": kind.__doc__,
                "channel": {"$ref": f"#/channels/{event}"},
                "messages": [{"$ref": f"#/channels/{event}/messages/{kind.__name__}"}],
            }
            for event, kind in events.items()
        },
        "components": {
            "parameters": {"project": {"description": "The project that the event belongs to."}},
            "messages": {
                kind.__name__: {"summary": kind.__doc__, "payload": {"$ref": f"#/components/schemas/{kind.__name__}"}}
                for kind in events.values()
            },
            "schemas": schemas["$defs"],
        },
    }
