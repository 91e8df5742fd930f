"""OTLP/HTTP."""

import asyncio
import gzip
import io
import zlib
from datetime import timedelta

from fastapi import APIRouter, HTTPException, Request, Response

from hansel.errors import BadInputError, TooLargeError
from hansel.store.traces import add_spans
from hansel_api.admission import Admission
from hansel_api.dependencies import BackendDep, Ingester
from hansel_api.receiving import bounded_body
from hansel_api.traces.otlp import JSON, PROTOBUF, decode_export, encode_response

router = APIRouter(prefix="/v1", tags=["uploads"])

_ENCODINGS = {
    JSON: {"schema": {"type": "object"}, "example": {"resourceSpans": []}},
    PROTOBUF: {"schema": {"type": "string", "format": "binary"}},
}


@router.post(
    "/traces",
    response_class=Response,
    responses={200: {"content": _ENCODINGS}},
    openapi_extra={"requestBody": {"required": True, "content": _ENCODINGS}},
)
async def export_traces(request: Request, backend: BackendDep, caller: Ingester) -> Response:
    """Takes spans as OTLP/HTTP, gzipped or not. A 200 means stored. A trace's id becomes its run's `external_id`."""
    settings = backend.settings
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    compression = request.headers.get("content-encoding", "identity").lower()
    if media_type not in _ENCODINGS or compression not in ("identity", "gzip"):
        raise HTTPException(415, f"Send {PROTOBUF} or {JSON}, either plain or with Content-Encoding: gzip.")
    await Admission.of(request).check_backlog(caller.project)

    limit = settings.max_trace_request_size
    too_large = TooLargeError(
        f"A request may have at most {limit.human_readable()}, after decompression. "
        "Make the exporter's batches smaller, or raise HANSEL_MAX_TRACE_REQUEST_SIZE."
    )
    body = b"".join([piece async for piece in bounded_body(request, limit, too_large)])
    if compression == "gzip":
        body = await asyncio.to_thread(_gunzip, body, limit + 1)
    if len(body) > limit:
        raise too_large
    export = await asyncio.to_thread(decode_export, body, media_type, 2 * limit)

    rejected, reason = export.without_ids, "Spans without a valid trace id and span id were left out."
    quiet = timedelta(seconds=settings.trace_quiet_seconds)
    async with backend.write() as tx:
        for trace_id, spans in sorted(export.traces.items()):
            if not await add_spans(tx, caller.project, trace_id, spans, quiet, settings.max_run_size):
                rejected, reason = rejected + len(spans), f"Trace {trace_id} has outgrown HANSEL_MAX_RUN_SIZE."
    return Response(encode_response(rejected, reason, media_type), media_type=media_type)


def _gunzip(body: bytes, most_bytes: int) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(body)) as file:
            return file.read(most_bytes)
    except (OSError, EOFError, zlib.error):
        raise BadInputError("The body is not whole gzip data, though Content-Encoding says gzip.") from None
