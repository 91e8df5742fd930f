"""OTLP's two encodings."""

import base64
import json
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from google.protobuf import json_format
from google.protobuf.message import DecodeError
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import (
    ExportTraceServiceRequest,
    ExportTraceServiceResponse,
)
from opentelemetry.proto.trace.v1.trace_pb2 import ResourceSpans

from hansel.contracts.base import storable
from hansel.errors import BadInputError, TooLargeError
from hansel.store.traces import Span

PROTOBUF = "application/x-protobuf"
JSON = "application/json"

_TRACE_ID_BYTES = 16
_SPAN_ID_BYTES = 8
_MOST_SPANS = 50_000


@dataclass
class Export:
    """The spans of one request by trace id. Each is kept with its resource and scope, to stand alone."""

    traces: dict[str, list[Span]] = field(default_factory=lambda: defaultdict(list))
    without_ids: int = 0


def decode_export(body: bytes, media_type: str, most_bytes: int) -> Export:
    export, count, size = Export(), 0, 0
    for resource in _parse(body, media_type).resource_spans:
        for scope in resource.scope_spans:
            for span in scope.spans:
                span.trace_id = _id(span.trace_id, _TRACE_ID_BYTES)
                span.span_id = _id(span.span_id, _SPAN_ID_BYTES)
                span.parent_span_id = _id(span.parent_span_id, _SPAN_ID_BYTES)
                if not span.trace_id or not span.span_id:
                    export.without_ids += 1
                    continue
                del span.links[:]
                alone = ResourceSpans(resource=resource.resource)
                alone.scope_spans.add(scope=scope.scope, spans=[span])
                kept = Span.of(span.span_id.hex(), alone.SerializeToString(), is_root=not span.parent_span_id)
                export.traces[span.trace_id.hex()].append(kept)
                count, size = count + 1, size + kept.size
                if count > _MOST_SPANS or size > most_bytes:
                    raise TooLargeError("The request holds too many spans. Make the exporter's batches smaller.")
    return export


def encode_response(rejected: int, reason: str, media_type: str) -> bytes:
    response = ExportTraceServiceResponse()
    if rejected:
        response.partial_success.rejected_spans = rejected
        response.partial_success.error_message = reason
    if media_type == JSON:
        return json_format.MessageToJson(response, indent=None).encode()
    return response.SerializeToString()


def as_json(stored: bytes) -> bytes:
    """A stored span as an item of OTLP/JSON's `resourceSpans`."""
    alone: dict[str, Any] = json_format.MessageToDict(ResourceSpans.FromString(stored), use_integers_for_enums=True)
    span = alone["scopeSpans"][0]["spans"][0]
    for name in span.keys() & {"traceId", "spanId", "parentSpanId"}:
        span[name] = base64.b64decode(span[name]).hex()
    return json.dumps(alone, ensure_ascii=False, sort_keys=True).encode()


def _parse(body: bytes, media_type: str) -> ExportTraceServiceRequest:
    try:
        if media_type == PROTOBUF:
            return ExportTraceServiceRequest.FromString(body)
        # Protobuf refuses the lone surrogates that JSON lets through, and one would cost the whole batch.
        document = json.loads(storable(json.dumps(json.loads(body), ensure_ascii=False)))
        if not isinstance(document, dict):
            raise ValueError("it is not an object")
        return json_format.ParseDict(document, ExportTraceServiceRequest(), ignore_unknown_fields=True)
    except (DecodeError, json_format.ParseError, ValueError, TypeError, RecursionError) as error:
        # The parser's own message may quote the body, which nothing has masked yet.
        raise BadInputError(f"The body is not an OTLP trace export in {media_type} ({type(error).__name__}).") from None


def _id(parsed: bytes, length: int) -> bytes:
    """The id, or nothing if it is not one. OTLP/JSON writes ids in hex, which protobuf has read as base64."""
    if len(parsed) == length * 3 // 2:
        try:
            parsed = bytes.fromhex(base64.b64encode(parsed).decode())
        except ValueError:
            return b""
    return parsed if len(parsed) == length and any(parsed) else b""
