"""Spans as SDKs and tracing tools dump them: plain objects with a `context` and a map of `attributes`."""

from collections.abc import Iterator
from typing import Any

from hansel_normalizer.loose import Object, as_object, dig, first, moment, objects, text_at
from hansel_normalizer.plugin import Format
from hansel_normalizer.traces.attributes import fill
from hansel_normalizer.traces.span import Span
from hansel_normalizer.traces.story import read_spans


def _trace_of(logged: object) -> str | None:
    return _hex(dig(logged, "context", "trace_id") or first(logged, "context.trace_id", "trace_id", "traceId"), 32)


def _is_span(value: object) -> bool:
    return _trace_of(value) is not None and any(key.startswith("attributes") for key in as_object(value))


def _pieces(record: Any) -> Iterator[tuple[str, Span]]:
    spans = [_span(logged) for logged in objects(first(record, "spans") or [record]) if _is_span(logged)]
    if spans and (answer := text_at(record, "final_output")):
        spans.append(Span(spans[0].trace, id="final output", answer=answer))
    return ((span.trace, span) for span in spans)


def _span(logged: Object) -> Span:
    span = Span(
        trace=_trace_of(logged) or "",
        id=_hex(dig(logged, "context", "span_id") or first(logged, "context.span_id", "span_id", "spanId"), 16),
        parent=_hex(
            dig(logged, "parent", "span_id") or first(logged, "parent_id", "parent_span_id", "parentSpanId"), 16
        ),
        start=moment(first(logged, "start_time", "startTime")),
    )
    columns = {key.removeprefix("attributes."): value for key, value in logged.items() if key.startswith("attributes.")}
    attributes = {
        **as_object(dig(logged, "resource", "attributes")),
        **_flattened({**as_object(logged.get("attributes")), **columns}),
    }
    attributes.setdefault("openinference.span.kind", logged.get("span_kind"))
    events = [
        (text_at(event, "name") or "", as_object(event.get("attributes"))) for event in objects(logged.get("events"))
    ]
    failed = (text_at(logged.get("status"), "status_code") or text_at(logged, "status_code") or "").lower() == "error"
    error = text_at(logged.get("status"), "description") or "the call failed" if failed else None
    return fill(span, text_at(logged, "name") or "", attributes, events, error)


def _flattened(attributes: Object, prefix: str = "") -> Object:
    """Phoenix exports OpenInference's dotted names as nested objects and lists."""
    flat: Object = {}
    for key, value in attributes.items():
        name = f"{prefix}{key}"
        flat[name] = value
        if not name.startswith(("gen_ai.input.", "gen_ai.output.", "input.value", "output.value")):
            members = as_object(value) or {str(index): item for index, item in enumerate(objects(value))}
            flat |= _flattened(members, f"{name}.")
    return flat


def _hex(identifier: object, digits: int) -> str | None:
    if isinstance(identifier, int):
        return f"{identifier:0{digits}x}"
    return identifier.removeprefix("0x") or None if isinstance(identifier, str) else None


FORMAT = Format(
    name="otel-spans",
    description="OpenTelemetry spans as the SDK's console exporter, any-agent or Phoenix write them",
    shows="a run for each trace, from the model calls and tool calls in it",
    lacks="everything but timing, unless the tracer was told to record message content",
    pieces=_pieces,
    read=read_spans,
)
