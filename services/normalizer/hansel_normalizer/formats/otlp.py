"""OpenTelemetry's protocol in JSON, as a collector's file exporter or an OTLP/HTTP client writes it."""

import base64
import re
from collections.abc import Iterator
from typing import Any

from hansel_normalizer.loose import Object, as_object, dig, first, moment, objects, text_at
from hansel_normalizer.plugin import Format
from hansel_normalizer.traces.attributes import fill
from hansel_normalizer.traces.span import Span
from hansel_normalizer.traces.story import read_spans


def _pieces(record: Any) -> Iterator[tuple[str, Span]]:
    for batch in objects(first(record, "resourceSpans", "resource_spans", "batches")):
        resource = _attributes(dig(batch, "resource", "attributes"))
        for scope in objects(first(batch, "scopeSpans", "scope_spans", "instrumentationLibrarySpans")):
            for logged in objects(scope.get("spans")):
                span = _span(logged, resource)
                yield span.trace or "unknown", span


def _span(logged: Object, resource: Object) -> Span:
    span = Span(
        trace=_hex(first(logged, "traceId", "trace_id")) or "",
        id=_hex(first(logged, "spanId", "span_id")),
        parent=_hex(first(logged, "parentSpanId", "parent_span_id")),
        start=moment(first(logged, "startTimeUnixNano", "start_time_unix_nano")),
    )
    events = [
        (text_at(event, "name") or "", _attributes(event.get("attributes"))) for event in objects(logged.get("events"))
    ]
    failed = dig(logged, "status", "code") in (2, "STATUS_CODE_ERROR")
    error = text_at(logged.get("status"), "message") or "the call failed" if failed else None
    return fill(
        span, text_at(logged, "name") or "", {**resource, **_attributes(logged.get("attributes"))}, events, error
    )


def _hex(identifier: object) -> str | None:
    """The specification says hex, but protobuf's own JSON writer gives base64."""
    if not isinstance(identifier, str):
        return None
    if re.fullmatch(r"(?:[0-9a-fA-F]{16})+", identifier):
        return identifier.lower()
    try:
        return base64.b64decode(identifier, validate=True).hex()
    except ValueError:
        return identifier


def _attributes(pairs: object) -> Object:
    return {pair["key"]: _value(pair.get("value")) for pair in objects(pairs) if isinstance(pair.get("key"), str)}


def _value(typed: object) -> Any:
    if (array := first(typed, "arrayValue", "array_value")) is not None:
        return [_value(item) for item in objects(dig(array, "values"))]
    if (pairs := first(typed, "kvlistValue", "kvlist_value")) is not None:
        return _attributes(dig(pairs, "values"))
    return next(iter(as_object(typed).values()), None)


FORMAT = Format(
    name="otlp",
    description="OTLP in JSON, with OpenInference, GenAI, Vercel AI or Langfuse attributes",
    shows="a run for each trace, from the model calls and tool calls in it",
    lacks="everything but timing, unless the tracer was told to record message content",
    pieces=_pieces,
    read=read_spans,
)
