"""The faults. Each takes a drill and a size, breaks something, and returns when the product has mended itself."""

import json
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass

import psutil

from benchmarks.harness.load import upload_all
from benchmarks.harness.runs import generated_run
from benchmarks.harness.slow_site import run_on
from tests.fixtures.model_server import hang, quote_the_last_page, rate_limited


@dataclass(frozen=True)
class Size:
    runs_a_second: float
    runs_around: int
    """How many runs must get through before the fault, and again after it."""
    outage_seconds: float
    burst: int
    huge_steps: int


def kill(drill, size, name, *, wipe=False):
    with drill.under_load(size.runs_a_second):
        drill.let_through(size.runs_around)
        with drill.stack.killed(name):
            if wipe:
                shutil.rmtree(drill.stack.folder.nats / name)
            time.sleep(size.outage_seconds)
        drill.let_through(size.runs_around)


def wipe_nats_with_a_backlog(drill, size):
    """With the extractor down, the stream is the only notice of the waiting runs when it is lost."""
    with drill.stack.killed("extractor"):
        for _ in range(size.runs_around):
            drill.upload()
        drill.wait(lambda: drill.count("jobs WHERE stage = 'extract'") >= size.runs_around, "a backlog")
        with drill.stack.killed("nats"):
            shutil.rmtree(drill.stack.folder.nats / "nats")
    kill(drill, size, "nats", wipe=True)


def lose_nodes(drill, size, names):
    """Runs must get through while the node is still down."""
    with drill.under_load(size.runs_a_second):
        for name in names:
            drill.let_through(size.runs_around)
            with drill.stack.killed(name):
                drill.let_through(size.runs_around)
            drill.stack.wait_until_ready()


def kill_during_replay(drill, size, site, victim):
    """`victim` is `replayer` or `browser`. The site holds its answer back, so that a replay is surely under way."""
    with drill.under_load(size.runs_a_second):
        upload = drill.upload(json.dumps(run_on(site)))
        [run_id] = drill.wait(lambda: drill.http.get(f"/v1/uploads/{upload}").json()["run_ids"], "the run")
        with site.holding() as asked:
            drill.wait(lambda: drill.http.post(f"/v1/runs/{run_id}/replays").status_code == 202, "the report")
            drill.wait(asked.is_set, "the browser's request")
            if victim == "replayer":
                with drill.stack.killed("replayer"):
                    pass
            else:
                _kill_browser(drill.stack.pids()["replayer"])

        def finished_replays():
            return [each for each in drill.http.get(f"/v1/runs/{run_id}/replays").json()["items"] if each["snapshots"]]

        [replay] = drill.wait(finished_replays, "the replay")
    assert [snapshot["status"] for snapshot in replay["snapshots"]] == ["restored"], replay


def _kill_browser(replayer):
    browsers = [each for each in psutil.Process(replayer).children(recursive=True) if "chrom" in each.name()]
    assert browsers, "the replayer has no browser"
    for process in browsers:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def trouble_the_model(drill, size, model, trouble):
    """`trouble` is `hang` or `429`."""
    with drill.under_load(size.runs_a_second):
        drill.let_through(size.runs_around)
        model.respond = hang if trouble == "hang" else rate_limited(1)
        drill.wait(lambda: drill.count("jobs WHERE error IS NOT NULL"), "an attempt to fail")
        time.sleep(size.outage_seconds)
        model.respond = quote_the_last_page
        drill.let_through(size.runs_around)


def send_what_cannot_succeed(drill, size):
    """A file that is no log, and a run whose stored steps are damaged, so that every attempt at it raises."""
    with drill.stack.killed("extractor"):
        drill.upload(b"\x00\x01 this is no log")
        damaged = drill.upload()
        [run_id] = drill.wait(lambda: drill.http.get(f"/v1/uploads/{damaged}").json()["run_ids"], "the run")
        drill.ask("UPDATE blobs SET data = 'x' WHERE sha256 IN (SELECT sha256 FROM blob_refs WHERE owner = $1)", run_id)
    with drill.under_load(size.runs_a_second):
        drill.let_through(size.runs_around)


def burst(drill, size):
    """Files of 50 runs arrive far faster than runs are audited. Gives how many times faster."""
    before = drill.count("reports")
    files = ["\n".join(json.dumps(next(drill.runs)) for _ in range(50)).encode() for _ in range(size.burst // 50)]
    started = time.perf_counter()
    upload_all(drill.stack, files)
    sent = time.perf_counter()
    drill.upload()
    drill.wait(lambda: drill.count("reports") >= before + 50 * len(files) + 1, "the burst to be audited")
    drill.wait(lambda: not drill.count("jobs WHERE stage IS NOT NULL AND failed_at IS NULL"), "the queues to empty")
    assert drill.count("reports") == before + 50 * len(files) + 1
    return (time.perf_counter() - started) / (sent - started)


def overtake_a_huge_run(drill, size):
    """Small runs sent after a huge one has reached the extractor must be audited before it. Gives how many were."""
    huge = generated_run(time.time_ns(), steps=size.huge_steps)
    drill.upload(json.dumps(huge))
    its_row = f"runs WHERE steps = {size.huge_steps}"
    drill.wait(lambda: drill.count(its_row), "the huge run to be normalized")
    with drill.under_load(size.runs_a_second):
        drill.wait(lambda: drill.count(f"{its_row} AND status = 'audited'"), "the huge run to be audited")
    overtook = drill.count(
        f"runs small, (SELECT * FROM {its_row}) huge "
        "WHERE small.created_at > huge.created_at AND small.audited_at < huge.audited_at"
    )
    assert overtook, "no run was audited while the huge one was"
    return overtook
