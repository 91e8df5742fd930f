import asyncio
import gzip
import json
from datetime import timedelta

import pytest
from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
from opentelemetry.exporter.otlp.proto.http import Compression
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor, SpanExportResult
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from sqlalchemy import func, select

from hansel.store.tables.operations import spans as span_rows
from hansel.store.tables.operations import traces
from hansel.store.tables.pipeline import blobs, uploads
from hansel.store.traces import Span, add_spans, close_windows
from hansel_api.traces.otlp import as_json
from tests.fixtures.services import until


def record_spans():
    """Two tool calls and then the root, in the order in which an instrumented agent ends them."""
    provider, memory = TracerProvider(), InMemorySpanExporter()
    provider.add_span_processor(SimpleSpanProcessor(memory))
    tracer = provider.get_tracer("agent")
    pages = {
        "https://museum.example/": "Welcome to the Harbour Museum",
        "https://museum.example/prices": "Day ticket $18",
    }
    task = {"input.value": "What does a day ticket cost?", "output.value": "A day ticket costs $18."}
    with tracer.start_as_current_span("agent", attributes={"openinference.span.kind": "AGENT", **task}):
        for url, text in pages.items():
            call = {"tool.name": "visit_webpage", "input.value": json.dumps({"url": url}), "output.value": text}
            tracer.start_span("visit_webpage", attributes={"openinference.span.kind": "TOOL", **call}).end()
    return list(memory.get_finished_spans())


@pytest.fixture
async def pipeline(start_pipeline):
    return await start_pipeline(trace_quiet_seconds=0.1, max_trace_request_size=100_000)


async def export(pipeline, spans, compression=Compression.NoCompression):
    headers = {"Authorization": f"Bearer {pipeline.key}"}
    exporter = OTLPSpanExporter(f"{pipeline.url}/v1/traces", headers=headers, compression=compression)
    assert await asyncio.to_thread(exporter.export, spans) is SpanExportResult.SUCCESS
    exporter.shutdown()


async def runs_once(pipeline, condition):
    async def as_wanted():
        found = (await pipeline.get("/v1/runs"))["items"]
        return found if found and all(run["status"] == "audited" for run in found) and condition(found) else None

    return await until(as_wanted)


async def test_repeated_late_and_reordered_spans_give_one_run(pipeline):
    home, prices, root = record_spans()

    await export(pipeline, [root, home, home], Compression.Gzip)
    [early] = await runs_once(pipeline, bool)
    await export(pipeline, [prices, root])
    [whole] = await runs_once(pipeline, lambda runs: runs[0]["steps"] > early["steps"])

    assert (early["verdict"], whole["verdict"]) == ("unsupported", "supported")
    assert (whole["id"], whole["external_id"]) == (early["id"], f"{root.context.trace_id:032x}")
    assert (await pipeline.get("/v1/stats"))["runs"] == 1


async def test_json_with_hex_ids_joins_protobuf(pipeline):
    home, prices, root = record_spans()
    items = [as_json(encode_spans([span]).resource_spans[0].SerializeToString()) for span in (prices, root)]
    body = b'{"resourceSpans": [%s]}' % b",".join(items).replace(b"Day ticket $18", b"Day ticket $18 \\ud800")
    assert f"{root.context.trace_id:032x}".encode() in body

    await export(pipeline, [home])
    headers = {"Content-Type": "application/json; charset=utf-8", "Content-Encoding": "gzip"}
    response = await pipeline.http.post("/v1/traces", content=gzip.compress(body), headers=headers)

    assert (response.status_code, response.json()) == (200, {})
    [run] = await runs_once(pipeline, lambda runs: runs[0]["verdict"] == "supported")
    assert "Welcome" in json.dumps(await pipeline.get(f"/v1/runs/{run['id']}/trajectory"))


async def test_raw_spans_go_when_the_window_closes_and_a_later_one_cannot_shrink_the_run(pipeline):
    home, prices, root = record_spans()
    await export(pipeline, [prices, root])
    [run] = await runs_once(pipeline, bool)

    async with pipeline.backend.write() as tx:
        assert await close_windows(tx, timedelta()) == 1
        assert await tx.db.scalar(select(func.count(span_rows.c.data))) == 0
    await export(pipeline, [root, home])

    assert run in await runs_once(pipeline, lambda runs: len(runs) == 2)


async def test_a_trace_that_was_erased_after_its_window_can_be_sent_again(pipeline):
    spans = record_spans()
    await export(pipeline, spans)
    [run] = await runs_once(pipeline, bool)
    async with pipeline.backend.write() as tx:
        await close_windows(tx, timedelta())

    (await pipeline.http.delete(f"/v1/runs/{run['id']}")).raise_for_status()
    await export(pipeline, spans)

    assert [again["id"] for again in await runs_once(pipeline, bool)] == [run["id"]]


async def test_what_is_not_an_export_is_refused_by_name(pipeline):
    protobuf, as_text = {"Content-Type": "application/x-protobuf"}, {"Content-Type": "application/json"}
    for status, body, headers in [
        (415, b"{}", {"Content-Type": "text/plain"}),
        (422, b"\xff\xff", protobuf),
        (422, b"[]", as_text),
        (422, b'{"resourceSpans": 3}', as_text),
        (422, b"[" * 50_000, as_text),
        (422, b"plain", protobuf | {"Content-Encoding": "gzip"}),
        (413, gzip.compress(bytes(10**7)), protobuf | {"Content-Encoding": "gzip"}),
    ]:
        assert (await pipeline.http.post("/v1/traces", content=body, headers=headers)).status_code == status

    nameless = {"resourceSpans": [{"scopeSpans": [{"spans": [{"name": "no ids"}]}]}]}
    assert (await pipeline.http.post("/v1/traces", json=nameless)).json()["partialSuccess"]["rejectedSpans"] == "1"


async def assembled(pipeline):
    """Waits until every span so far has been read."""

    async def nothing_waits():
        async with pipeline.backend.read() as tx:
            due = await tx.db.scalar(select(func.count(traces.c.due_at)))
            return not due and not await tx.db.scalar(select(func.count()).where(uploads.c.status == "queued"))

    await until(nothing_waits)


async def test_spans_that_missed_the_window_make_one_more_run_however_they_come(pipeline):
    home, prices, root = record_spans()
    await export(pipeline, [root])
    await assembled(pipeline)
    before = (await pipeline.get("/v1/stats"))["runs"]
    async with pipeline.backend.write() as tx:
        await close_windows(tx, timedelta())

    for span in (home, prices):
        await export(pipeline, [span])
        await assembled(pipeline)

    assert (await pipeline.get("/v1/stats"))["runs"] == before + 1


async def test_a_trace_that_cannot_be_assembled_holds_up_no_other(pipeline):
    async with pipeline.backend.write() as tx:
        await add_spans(tx, "default", "damaged", [Span.of("1", b"\xff", is_root=True)], timedelta(), 100)

    await export(pipeline, record_spans())

    assert len(await asyncio.wait_for(runs_once(pipeline, bool), 15)) == 1


async def test_erasing_a_run_erases_its_spans_even_if_their_last_reading_failed(start_pipeline):
    pipeline = await start_pipeline(services=["normalizer"], trace_quiet_seconds=0.1, max_steps=2)
    home, prices, root = record_spans()
    await export(pipeline, [root, home])
    await assembled(pipeline)
    await export(pipeline, [prices])
    await assembled(pipeline)
    [run] = (await pipeline.get("/v1/runs"))["items"]
    assert (await pipeline.get("/v1/failures"))["items"]

    (await pipeline.http.delete(f"/v1/runs/{run['id']}")).raise_for_status()

    async with pipeline.backend.read() as tx:
        assert [await tx.db.scalar(select(func.count()).select_from(table)) for table in (span_rows, blobs)] == [0, 0]
