"""Turns each trace that has gone quiet into an upload."""

import asyncio

from hansel.runtime.backend import Backend
from hansel.store.traces import Trace, mark_assembled, read_spans, take_due_trace
from hansel.store.transaction import Transaction
from hansel.store.uploads import UploadBody, UploadOptions, add_upload
from hansel_api.traces.otlp import as_json


async def assemble_traces(backend: Backend) -> None:
    while True:
        async with backend.write() as tx:
            trace = await take_due_trace(tx)
            if trace is None:
                return
            await _assemble(tx, trace)


async def _assemble(tx: Transaction, trace: Trace) -> None:
    with UploadBody() as body:
        separator = b""
        body.write(b'{"resourceSpans":[')
        async for stored in read_spans(tx, trace):
            body.write(separator + as_json(stored))
            separator = b","
            await asyncio.sleep(0)  # A long trace must not keep requests waiting.
        body.write(b"]}")
        # Spans that missed the window come without the earlier ones, so they must not replace the run.
        options = UploadOptions(identity="content" if trace.part else "external_id")
        upload = await add_upload(tx, trace.project, f"trace {trace.id}", body, options)
    await mark_assembled(tx, trace, upload.id)
