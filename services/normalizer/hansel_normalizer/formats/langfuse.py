"""Langfuse exports: a trace with its observations, or observations alone."""

from collections.abc import Iterator
from typing import Any

from hansel.contracts.trajectory import Agent
from hansel_normalizer.loose import Object, as_object, decoded, dig, first, moment, objects, text_at
from hansel_normalizer.plugin import Format
from hansel_normalizer.traces.payloads import fill_chain, fill_model, fill_tool
from hansel_normalizer.traces.span import Span
from hansel_normalizer.traces.story import read_spans

_TRACE = "the trace"


def _is_observation(value: object) -> bool:
    return bool(
        first(value, "traceId", "trace_id") and first(value, "startTime", "start_time") and text_at(value, "type")
    )


def _pieces(record: Any) -> Iterator[tuple[str, Span]]:
    trace = as_object(dig(record, "trace")) or as_object(record)
    listed = [
        *objects(dig(record, "observations")),
        *(objects(trace.get("observations")) if trace is not record else []),
    ]
    observations = [found for found in listed or [record] if _is_observation(found)]
    is_trace = "timestamp" in trace and ("observations" in trace or bool(listed and observations))
    if is_trace and (identifier := text_at(trace, "id")):
        agent = Agent(name=text_at(trace, "name"), version=text_at(trace, "version", "release"))
        span = Span(identifier, _TRACE, start=moment(trace["timestamp"]), agent=agent)
        fill_chain(span, trace.get("input"), trace.get("output"))
        yield identifier, span
    for observation in observations:
        span = _span(observation)
        yield span.trace, span


def _span(observation: Object) -> Span:
    span = Span(
        trace=text_at(observation, "traceId", "trace_id") or "",
        id=text_at(observation, "id"),
        parent=text_at(observation, "parentObservationId", "parent_observation_id") or _TRACE,
        start=moment(first(observation, "startTime", "start_time")),
    )
    attributes = as_object(dig(decoded(observation.get("metadata")), "attributes"))
    span.agent.model = text_at(observation, "model") or text_at(attributes, "ai.model.id")
    kind, given, made = (
        (text_at(observation, "type") or "").upper(),
        observation.get("input"),
        observation.get("output"),
    )
    tool = text_at(attributes, "ai.toolCall.name", "tool.name", "gen_ai.tool.name")
    # Before Langfuse had a type for tools, LangChain's were plain spans that returned a tool message.
    if kind in ("TOOL", "RETRIEVER") or tool or dig(decoded(made), "tool_call_id"):
        error = text_at(observation, "statusMessage", "level") if observation.get("level") == "ERROR" else None
        name = "search" if kind == "RETRIEVER" else tool or text_at(observation, "name") or "tool"
        fill_tool(span, name, given, made, error=error)
    elif kind == "GENERATION":
        fill_model(span, given, made)
    else:
        fill_chain(span, given, made)
    return span


FORMAT = Format(
    name="langfuse",
    description="Langfuse traces and observations, from its interface, API or batch export",
    shows="a run for each trace, from its generations and tool calls",
    lacks="observations that the export left without input and output; pictures kept as media",
    pieces=_pieces,
    read=read_spans,
)
