"""The worker wrapper, with stand-in stages on real NATS and Postgres."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import select, update

from hansel.contracts.messages import MESSAGE
from hansel.errors import BadInputError, MisconfiguredError, TransientError
from hansel.runtime.service import Service, start_service
from hansel.runtime.worker import Stage, finishing
from hansel.store.tables.pipeline import jobs
from tests.fixtures.services import sample_run, until


class ScriptedStage:
    """Takes the extractor's place. Each attempt raises the next of `errors`, and then they succeed."""

    def __init__(self, *errors, gate=None):
        self.errors = list(errors)
        self.gate = gate
        self.attempts = []
        self.finished = []

    @asynccontextmanager
    async def wire(self, backend):
        async def handle(message):
            self.attempts.append(message.run_id)
            if self.gate:
                await self.gate.wait()
            if self.errors:
                raise self.errors.pop(0)
            async with finishing(backend, message):
                self.finished.append(message.run_id)

        yield Service("extractor", [Stage("extract", handle, slots=2)])

    async def started(self):
        return self.attempts

    async def done(self):
        return self.finished


@pytest.fixture
async def queued(start_pipeline):
    """A pipeline with one run that waits for an extractor."""
    pipeline = await start_pipeline(services=["normalizer"], max_attempts=3)
    pipeline.run_path = f"/v1/runs/{(await pipeline.upload(sample_run()))['run_ids'][0]}"
    return pipeline


async def extract_jobs(pipeline):
    async with pipeline.backend.read() as tx:
        return await tx.all(select(jobs).where(jobs.c.stage == "extract"))


async def drained(pipeline):
    jetstream = pipeline.backend.bus.client.jetstream()

    async def nothing_pending():
        info = await jetstream.consumer_info(pipeline.settings.nats_prefix, "extract")
        return info.num_pending == info.num_ack_pending == 0

    await until(nothing_pending)


async def test_a_transient_error_is_tried_again(queued):
    stage = ScriptedStage(TransientError("busy"), RuntimeError("a bug"))
    await queued.start(stage.wire)

    await until(stage.done)
    assert len(stage.attempts) == 3


async def test_a_job_that_keeps_failing_is_shown_and_can_be_retried(queued):
    stage = ScriptedStage(*[TransientError("The model is rate limited.")] * 3)
    await queued.start(stage.wire)

    run = await queued.settled(queued.run_path)
    assert (run["status"], run["verdict"], run["error"]) == ("failed", None, "The model is rate limited.")
    assert "rate limited" in (await queued.http.get(f"{queued.run_path}/report")).json()["detail"]
    [failure] = (await queued.get("/v1/failures"))["items"]
    assert (failure["run_id"], failure["attempts"]) == (run["id"], 3)

    (await queued.http.post(f"/v1/failures/{failure['id']}/retry")).raise_for_status()
    await until(stage.done)
    assert (await queued.get("/v1/failures"))["items"] == []


async def test_bad_input_is_not_tried_again(queued):
    stage = ScriptedStage(BadInputError("It can never work."))
    await queued.start(stage.wire)

    assert (await queued.settled(queued.run_path))["error"] == "It can never work."
    await drained(queued)
    assert len(stage.attempts) == 1


async def test_an_unexpected_error_does_not_put_its_text_in_the_reason(queued):
    await queued.start(ScriptedStage(*[ValueError("words from a page")] * 3).wire)

    error = (await queued.settled(queued.run_path))["error"]
    assert "ValueError" in error
    assert "words from a page" not in error


async def test_a_misconfiguration_stops_the_service_and_keeps_the_job(queued):
    error = MisconfiguredError("Set HANSEL_LLM_API_KEY.")
    async with start_service(ScriptedStage(error).wire, queued.settings.model_copy(update={"retry_seconds": 1})) as bad:
        assert await bad.ended is error

    await queued.start("extractor")
    assert (await queued.settled(queued.run_path))["status"] == "audited"


async def test_a_job_that_kills_its_workers_runs_out_of_attempts(queued):
    async with queued.backend.write() as tx:
        await tx.db.execute(update(jobs).values(attempts=3))
    stage = ScriptedStage()
    await queued.start(stage.wire)

    assert "died" in (await queued.settled(queued.run_path))["error"]
    assert stage.attempts == []


async def test_copies_of_a_message_and_a_job_longer_than_its_lease_run_once(queued):
    stage = ScriptedStage(gate=asyncio.Event())
    [job] = await extract_jobs(queued)
    await queued.start(stage.wire, lease_seconds=2, sweep_seconds=0.3)
    await queued.backend.publish([MESSAGE.validate_json(job["message"])] * 3)
    await until(stage.started)
    [claimed] = await extract_jobs(queued)

    async def the_first_lease_is_over():
        [now] = await extract_jobs(queued)
        return (now["busy_until"] - claimed["busy_until"]).total_seconds() > 2.5

    await until(the_first_lease_is_over)
    stage.gate.set()
    await drained(queued)
    assert (len(stage.attempts), len(stage.finished)) == (1, 1)


async def test_a_message_that_is_no_event_is_dropped(queued):
    jetstream = queued.backend.bus.client.jetstream()
    for body in (b"\xff\x00", b'{"event": "trajectory"}'):
        subject = f"{queued.settings.nats_prefix}.default.trajectory"
        await jetstream.publish(subject, body, headers={"content-type": "application/json"})
    await queued.start("extractor")

    await drained(queued)
    assert (await queued.get(queued.run_path))["status"] == "audited"


async def test_stopping_waits_for_the_job_in_hand(queued):
    stage = ScriptedStage(gate=asyncio.Event())
    async with start_service(stage.wire, queued.settings):
        await until(stage.started)
        asyncio.get_running_loop().call_later(0.5, stage.gate.set)

    assert stage.finished
    assert await extract_jobs(queued) == []


async def test_a_lost_stream_is_rebuilt_from_postgres(queued):
    stage = ScriptedStage()
    await queued.backend.bus.client.jetstream().delete_stream(queued.settings.nats_prefix)
    second = await queued.http.post("/v1/uploads", json=sample_run("sent while there was no stream"))
    assert second.status_code == 202

    await queued.start(stage.wire, sweep_seconds=0.5)

    async def both_done():
        return len(set(stage.finished)) == 2

    await until(both_done)
