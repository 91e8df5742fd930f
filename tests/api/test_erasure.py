import json
from datetime import timedelta

from sqlalchemy import func, select, text, update

from hansel.store.tables.pipeline import blobs, runs, uploads
from hansel_api.retention import enforce_retention
from tests.fixtures.services import sample_run, until

CUT_OFF = b'\n{"format": "hansel.trajectory/1", "steps": [{"te'


async def tables_holding(pipeline, words):
    async with pipeline.backend.read() as tx:
        names = await tx.db.scalars(text("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"))
        holds = 'SELECT EXISTS (SELECT FROM "{}" AS found WHERE found::text ILIKE :words)'
        return {name for name in names if await tx.db.scalar(text(holds.format(name)), {"words": f"%{words}%"})}


async def count_blobs(pipeline):
    async with pipeline.backend.read() as tx:
        return await tx.db.scalar(select(func.count()).select_from(blobs))


async def age(pipeline, table, days):
    async with pipeline.backend.write() as tx:
        await tx.db.execute(update(table).values(created_at=table.c.created_at - timedelta(days)))


async def test_erasing_leaves_nothing_of_a_run_and_it_can_be_sent_again(pipeline):
    log = json.dumps(sample_run(task="What does a quokka day ticket cost?")).encode() + CUT_OFF
    upload = await pipeline.upload(log)
    run = await pipeline.settled(f"/v1/runs/{upload['run_ids'][0]}")
    path = f"/v1/runs/{run['id']}"
    (await pipeline.http.post(f"{path}/reviews", json={"decision": "rejected", "note": "quokka"})).raise_for_status()
    assert {"runs", "reports", "trajectories", "reviews"} <= await tables_holding(pipeline, "quokka")
    assert await count_blobs(pipeline) == 2

    assert (await pipeline.http.delete(path)).status_code == 204

    assert (await pipeline.http.get(path)).status_code == 404
    assert await tables_holding(pipeline, "quokka") | await tables_holding(pipeline, run["id"]) == set()
    assert await count_blobs(pipeline) == (await pipeline.get("/v1/stats"))["runs"] == 0
    assert (await pipeline.upload(log))["run_ids"] == [run["id"]]


async def test_erasing_spares_a_run_with_the_same_blob_and_upload(pipeline):
    erased, kept = await pipeline.audit(sample_run("a"), sample_run("b"))
    assert await count_blobs(pipeline) == 1

    (await pipeline.http.delete(f"/v1/runs/{erased['id']}")).raise_for_status()

    assert len((await pipeline.get(f"/v1/runs/{kept['id']}/trajectory"))["steps"]) == 2
    again, untouched = await pipeline.audit(sample_run("a"), sample_run("b"))
    assert (again["id"], untouched) == (erased["id"], kept)


async def test_retention_erases_old_runs_unless_they_are_on_hold(start_pipeline):
    pipeline = await start_pipeline(retention_days=30)
    _, held = await pipeline.audit(sample_run("old"), sample_run("held"))
    hold = f"/v1/runs/{held['id']}/hold"
    assert (await pipeline.http.put(hold)).json()["hold"]
    await age(pipeline, runs, 31)
    await pipeline.audit(sample_run("new", started_at="2020-01-01T00:00:00Z"))

    async def left():
        await enforce_retention(pipeline.backend)
        return {run["external_id"] for run in (await pipeline.get("/v1/runs"))["items"]}

    assert await left() == {"held", "new"}
    assert (await pipeline.http.delete(f"/v1/runs/{held['id']}")).status_code == 409
    (await pipeline.http.delete(hold)).raise_for_status()
    assert await left() == {"new"}


async def test_a_failed_uploads_raw_log_expires_and_its_reason_stays(pipeline):
    upload = await pipeline.upload(CUT_OFF)
    raw = f"/v1/uploads/{upload['id']}/raw"
    await age(pipeline, uploads, 6)
    await enforce_retention(pipeline.backend)
    assert (await pipeline.http.get(raw)).content == CUT_OFF

    await age(pipeline, uploads, 2)

    async def expired():
        await enforce_retention(pipeline.backend)
        return (await pipeline.http.get(raw)).status_code == 404

    await until(expired)
    assert await count_blobs(pipeline) == 0
    assert (await pipeline.get(f"/v1/uploads/{upload['id']}"))["errors"] == upload["errors"]
    await pipeline.upload(CUT_OFF)
    assert (await pipeline.http.get(raw)).content == CUT_OFF


async def test_a_run_is_not_erased_from_under_the_reading_of_its_log(pipeline):
    [run] = await pipeline.audit(sample_run())
    async with pipeline.backend.write() as tx:
        await tx.db.execute(update(uploads).values(status="queued"))

    response = await pipeline.http.delete(f"/v1/runs/{run['id']}")

    assert (response.status_code, "still being read" in response.text) == (409, True)
