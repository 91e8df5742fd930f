"""Turns each trace that has gone quiet into an upload."""

import asyncio

import structlog

from hansel.errors import HanselError
from hansel.runtime.backend import Backend
from hansel.store.traces import Trace, mark_assembled, postpone, read_spans, take_due_trace
from hansel.store.transaction import Transaction
from hansel.store.uploads import UploadBody, UploadOptions, add_upload
from hansel_api.traces.otlp import as_json

log = structlog.get_logger()


async def assemble_traces(backend: Backend) -> None:
    while True:
        trace = None
        try:
            async with backend.write() as tx:
                trace = await take_due_trace(tx)
                if trace is None:
                    return
                await _assemble(tx, trace)
        except Exception as error:
            if trace is None or isinstance(error, HanselError):  # An outage, which is no fault of this trace.
                raise
            # It would otherwise stay first in line, in front of every project's traces.
            log.exception("could not assemble a trace; it will come again", project=trace.project, trace_id=trace.id)
            async with backend.read() as tx:
                await postpone(tx, trace)


async def _assemble(tx: Transaction, trace: Trace) -> None:
    with UploadBody() as body:
        separator = b""
        body.write(b'{"resourceSpans":[')
        async for stored in read_spans(tx, trace):
            body.write(separator + as_json(stored))
            separator = b","
            await asyncio.sleep(0)  # A long trace must not keep requests waiting.
        body.write(b"]}")
        options = UploadOptions(identity="external_id", part=trace.part)
        upload = await add_upload(tx, trace.project, f"trace {trace.id}", body, options)
    await mark_assembled(tx, trace, upload.id)
