"""Reads a span's attributes by the conventions of OpenInference, OpenTelemetry GenAI, Vercel's AI SDK and Langfuse."""

from typing import Any

from hansel.contracts.trajectory import Agent
from hansel_normalizer.loose import Object, as_object, decoded, dig, first, text_at
from hansel_normalizer.traces.payloads import fill_chain, fill_model, fill_tool
from hansel_normalizer.traces.span import Span

_KINDS = ("openinference.span.kind", "gen_ai.operation.name", "langfuse.observation.type", "traceloop.span.kind",
          "llm.request.type", "ai.operationId")  # fmt: skip
_MODEL_KINDS = ("llm", "chat", "call_llm", "text_completion", "completion", "generate_content", "generation")
_TOOL_KINDS = ("tool", "execute_tool", "retriever", "ai.toolcall")
_INPUTS = ("input.value", "langfuse.observation.input", "langfuse.trace.input", "traceloop.entity.input")
_OUTPUTS = ("output.value", "gen_ai.output", "langfuse.observation.output", "langfuse.trace.output",
            "traceloop.entity.output", "final_result")  # fmt: skip
_ARGUMENTS = ("gen_ai.tool.call.arguments", "gen_ai.tool.args", "ai.toolCall.args", "tool_arguments")
_RESULTS = ("gen_ai.tool.call.result", "ai.toolCall.result", "tool_response")
_MODELS = ("llm.model_name", "gen_ai.response.model", "gen_ai.request.model", "ai.model.id")
_DEEPEST_KEY = 12


def fill(span: Span, name: str, attributes: Object, events: list[tuple[str, Object]], error: str | None) -> Span:
    """`attributes` holds those of the span and of its resource."""
    for event, details in events:
        if event.startswith("gen_ai.") and not event.endswith((".message", ".choice")):
            attributes = {**details, **attributes}
    service = text_at(attributes, "service.name") or ""
    span.agent = Agent(
        name=text_at(attributes, "gen_ai.agent.name", "agent.name")
        or (None if service.startswith("unknown_service") else service or None),
        version=text_at(attributes, "gen_ai.agent.version", "service.version"),
        model=text_at(attributes, *_MODELS),
    )
    kind = (text_at(attributes, *_KINDS) or "").lower()
    given, made = _given(attributes, events), _made(attributes, events)
    tool = text_at(attributes, "tool.name", "gen_ai.tool.name", "ai.toolCall.name", "traceloop.entity.name")
    if kind in _TOOL_KINDS or (not kind and tool):
        result = (
            first(attributes, *_RESULTS) or _documents(attributes) or first(attributes, *_OUTPUTS) or _chosen(events)
        )
        tool = "search" if kind == "retriever" else tool or name.removeprefix("execute_tool ")
        arguments = first(attributes, *_ARGUMENTS, *_INPUTS) or dig(given, 0, "content")
        fill_tool(span, tool, arguments, result, error=error)
    elif kind in _MODEL_KINDS or kind.endswith((".dogenerate", ".dostream")) or (not kind and span.agent.model):
        fill_model(span, given, made)
    else:
        fill_chain(span, given, made)
    return span


def _given(attributes: Object, events: list[tuple[str, Object]]) -> Any:
    return (
        first(attributes, "gen_ai.input.messages", "ai.prompt.messages")
        or _indexed_messages(attributes, "llm.input_messages")
        or _indexed_messages(attributes, "gen_ai.prompt")
        or [
            _event_message(name.split(".")[1], body)
            for name, body in events
            if name.endswith(".message") and "." in name
        ]
        or first(attributes, *_INPUTS, "gen_ai.prompt", "ai.prompt")
    )


def _made(attributes: Object, events: list[tuple[str, Object]]) -> Any:
    vercel = {"content": attributes.get("ai.response.text"), "tool_calls": attributes.get("ai.response.toolCalls")}
    return (
        first(attributes, "gen_ai.output.messages")
        or _indexed_messages(attributes, "llm.output_messages", "assistant")
        or _indexed_messages(attributes, "gen_ai.completion", "assistant")
        or ([{"role": "assistant", **vercel}] if any(vercel.values()) else None)
        or first(attributes, *_OUTPUTS, "gen_ai.completion")
        or ([_event_message("assistant", {"content": chosen})] if (chosen := _chosen(events)) else None)
    )


def _chosen(events: list[tuple[str, Object]]) -> Any:
    return next((body.get("message") for name, body in events if name == "gen_ai.choice"), None)


def _event_message(role: str, body: Object) -> Object:
    content = decoded(body.get("content"))
    return {
        "role": role,
        "tool_call_id": body.get("id"),
        **(content if dig(content, "content") else {**body, "content": content}),
    }


def _documents(attributes: Object) -> list[Any]:
    return [dig(entry, "document") for entry in _indexed(attributes, "retrieval.documents")]


def _indexed_messages(attributes: Object, prefix: str, role: str = "user") -> list[Object]:
    messages = []
    for entry in _indexed(attributes, prefix):
        message = {"role": role, "content": None, **(as_object(entry.get("message")) or entry)}
        parts = [_part(as_object(part.get("message_content"))) for part in _numbered(message.get("contents"))]
        calls = [call.get("tool_call", call) for call in _numbered(message.get("tool_calls"))]
        messages.append({**message, "content": parts or message["content"], "tool_calls": calls})
    return messages


def _part(part: Object) -> Object:
    return {"type": "image", "image": dig(part, "image", "image", "url")} if "image" in part else part


def _indexed(attributes: Object, prefix: str) -> list[Object]:
    """Rebuilds the list that was flattened into `prefix.0.a.b`, `prefix.1.a.b` and so on."""
    tree: Object = {}
    for key, value in attributes.items():
        if key.startswith(f"{prefix}."):
            *path, leaf = key.removeprefix(f"{prefix}.").split(".", _DEEPEST_KEY)
            node = tree
            for part in path:
                if not isinstance(node.get(part), dict):
                    node[part] = {}
                node = node[part]
            node[leaf] = value
    return _numbered(tree)


def _numbered(node: object) -> list[Object]:
    entries = [(key.zfill(9), value) for key, value in as_object(node).items() if key.isdigit()]
    return [as_object(value) for _, value in sorted(entries, key=lambda entry: entry[0])]
