import asyncio
import base64
import json
import os

import pytest
from sqlalchemy import func, select

import hansel
from hansel.store.tables.pipeline import blob_refs, jobs, reports, runs, uploads
from tests.fixtures.services import sample_run, until


async def count(pipeline, table, *conditions):
    async with pipeline.backend.read() as tx:
        return await tx.db.scalar(select(func.count()).select_from(table).where(*conditions))


async def test_an_upload_gets_the_report_that_one_process_gives(pipeline):
    [run] = await pipeline.audit(sample_run())

    assert (run["status"], run["verdict"], run["external_id"]) == ("audited", "supported", "one")
    assert run["sites"] == ["museum.example"]
    [expected] = hansel.audit(sample_run())
    assert await pipeline.get(f"/v1/runs/{run['id']}/report") == expected.model_dump(mode="json")
    trajectory = await pipeline.get(f"/v1/runs/{run['id']}/trajectory")
    assert [step["text"] for step in trajectory["steps"]] == [step["text"] for step in sample_run()["steps"]]


async def test_the_same_bytes_and_options_are_one_upload_even_at_once(pipeline):
    copies = await asyncio.gather(*(pipeline.upload(sample_run(), label=["a=1", "b=2"]) for _ in range(6)))
    reordered = await pipeline.upload(sample_run(), label=["b=2", "a=1"], name="other.json")
    other_task = await pipeline.upload(sample_run(), task="And a year pass?")

    assert {upload["id"] for upload in copies} == {reordered["id"]} != {other_task["id"]}
    assert await count(pipeline, runs) == 2
    assert (await pipeline.get(f"/v1/runs/{reordered['run_ids'][0]}"))["labels"] == {"a": "1", "b": "2"}


async def test_a_run_that_comes_in_two_files_is_stored_and_audited_once(pipeline):
    [alone] = await pipeline.audit(sample_run("a"))
    together = await pipeline.audit(sample_run("b"), sample_run("a"), sample_run("b"))

    assert [run["external_id"] for run in together] == ["b", "a"]
    assert together[1]["id"] == alone["id"]
    assert await count(pipeline, reports) == 2


async def test_many_runs_in_one_file_keep_their_order(start_pipeline):
    pipeline = await start_pipeline(services=["normalizer"])
    upload = await pipeline.upload([sample_run(str(number)) for number in range(120)])

    assert len(upload["run_ids"]) == 120
    for number in (0, 49, 50, 119):
        assert (await pipeline.get(f"/v1/runs/{upload['run_ids'][number]}"))["external_id"] == str(number)


async def test_the_raw_log_and_every_job_are_gone_once_all_is_done(start_pipeline):
    pipeline = await start_pipeline(sweep_seconds=1)
    upload = await pipeline.upload(sample_run(), task="A task that could hold a secret")

    async def no_jobs():
        return await count(pipeline, jobs) == 0

    await until(no_jobs)
    assert await count(pipeline, blob_refs, blob_refs.c.owner == upload["id"]) == 0
    assert await count(pipeline, uploads, uploads.c.options.is_not(None)) == 0


async def test_a_file_that_is_no_log_fails_visibly_and_can_be_retried(pipeline):
    upload = await pipeline.upload(b"\x89PNG\r\n\x1a\n\x00\x00", name="picture.png")

    assert upload["status"] == "failed"
    assert "picture.png" in upload["errors"][0]
    [failure] = (await pipeline.get("/v1/failures"))["items"]
    assert (failure["stage"], failure["upload_id"], failure["attempts"]) == ("normalize", upload["id"], 1)
    assert (await pipeline.http.post(f"/v1/failures/{failure['id']}/retry")).status_code == 202
    assert (await pipeline.settled(f"/v1/uploads/{upload['id']}"))["errors"] == upload["errors"]


async def test_one_bad_run_costs_only_itself_and_the_raw_log_is_kept(pipeline):
    lines = [sample_run("a"), sample_run("bad", steps="none"), sample_run("c")]
    upload = await pipeline.upload("\n".join(map(json.dumps, lines)).encode())

    assert (upload["status"], len(upload["run_ids"]), len(upload["errors"])) == ("done", 2, 1)
    assert await count(pipeline, blob_refs, blob_refs.c.owner == upload["id"]) == 1


async def test_text_that_postgres_refuses_is_cleaned(pipeline):
    odd = "nul\x00 lone\ud800"
    run = sample_run(odd, task=odd, labels={odd: odd}, agent={"name": odd}, started_at="0001-01-01T00:00:00+10:00")
    run["steps"][1] |= {"title": odd, "cost": float("nan")}

    [audited] = await pipeline.audit(run)

    assert audited["status"] == "audited"
    assert audited["task"].startswith("nul")


async def test_a_log_of_many_chunks_comes_back_whole(pipeline):
    pictures = [f"data:image/png;base64,{base64.b64encode(os.urandom(2**20)).decode()}" for _ in range(7)]
    run = sample_run()
    run["steps"] += [{"screenshot": picture} for picture in pictures]

    [audited] = await pipeline.audit(run)

    steps = (await pipeline.get(f"/v1/runs/{audited['id']}/trajectory"))["steps"]
    assert [step["screenshot"] for step in steps[2:]] == pictures


async def test_requests_at_fault_get_a_problem_document(start_pipeline):
    pipeline = await start_pipeline(services=[], max_upload_size=1000)

    async def undeclared_length():
        for _ in range(3):
            yield b"x" * 600

    for status, words, request in [
        (413, "HANSEL_MAX_UPLOAD_SIZE", {"content": b"x" * 1001}),
        (413, "HANSEL_MAX_UPLOAD_SIZE", {"content": undeclared_length()}),
        (422, "empty", {"content": b""}),
        (422, "key=value", {"content": b"{}", "params": {"label": "team"}}),
        (422, "NUL", {"content": b"{}", "params": {"task": "a\x00"}}),
        (401, "unknown", {"content": b"{}", "headers": {"Authorization": "Bearer wrong"}}),
    ]:
        response = await pipeline.http.post("/v1/uploads", **request)
        assert (response.status_code, response.headers["content-type"]) == (status, "application/problem+json")
        assert words in response.json()["detail"]
    assert await count(pipeline, uploads) == 0


@pytest.mark.parametrize("path", ["/v1/uploads/{id}", "/v1/runs/{id}/report"])
async def test_an_unknown_id_is_not_found(start_pipeline, path):
    pipeline = await start_pipeline(services=[])
    response = await pipeline.http.get(path.format(id="00000000-0000-4000-8000-000000000000"))
    assert (response.status_code, response.json()["status"]) == (404, 404)


async def test_a_secret_in_the_name_is_masked_once_the_log_is_read(pipeline):
    secret = "ghp_" + "aB3d" * 9

    upload = await pipeline.upload(sample_run(), name=f"https://logs.example/run.json?token={secret}")

    assert upload["name"].startswith("https://logs.example/run.json")
    assert secret not in upload["name"]
