"""More workers: four extractors beside one, and two replayers beside one.

    python -m benchmarks.scaling [extractors | replayers]

Extractors ask a loopback model server with a fixed delay, and replayers load a slow site, so that the figure shows
how the work is shared and not how many cores there are. Each count of workers gets the same work a worker.
"""

import json
import sys

from benchmarks.harness.deployment import database, deployment, wait_for_count
from benchmarks.harness.load import upload_all
from benchmarks.harness.runs import distinct_bodies, origin
from benchmarks.harness.slow_site import SlowSite, run_on
from tests.fixtures.model_server import ModelServer

MODEL_SECONDS = 2
SITE_SECONDS = 3
RUNS_AN_EXTRACTOR = 74
RUNS_A_REPLAYER = 20


def rate(stack, bodies, rows, finished_at):
    """Runs a second, from before the first upload to the last result, by the database's clock."""
    with database(stack.database_url) as ask:
        [(before, started)] = ask(f"SELECT count(*), now() FROM {rows}")
        upload_all(stack, bodies)
        wait_for_count(stack.database_url, rows, before + len(bodies))
        [(ended,)] = ask(f"SELECT max({finished_at}) FROM {rows}")
    return len(bodies) / (ended - started).total_seconds()


def compare(stack, worker, many, make_bodies, each, rows, finished_at, target):
    rates = {}
    for copies in (1, many):
        stack.scale(worker, copies)
        rate(stack, make_bodies(4 * copies), rows, finished_at)  # Warms every copy up.
        rates[copies] = rate(stack, make_bodies(each * copies), rows, finished_at)
        print(f"  {copies} x {worker}: {rates[copies]:.2f} runs/s", flush=True)
    print(f"  ratio {rates[many] / rates[1]:.2f} (target: at least {target})")


def extractors():
    print(f"A model that takes {MODEL_SECONDS} s; runs from {origin()}")
    with ModelServer(delay=MODEL_SECONDS, record=False) as model, deployment(**model.env) as stack:
        compare(stack, "extractor", 4, distinct_bodies, RUNS_AN_EXTRACTOR, "reports", "created_at", 3.6)


def replayers():
    print(f"A site that takes {SITE_SECONDS} s; one evidence page a run")
    with (
        SlowSite(SITE_SECONDS) as site,
        deployment({"replayer": 1}, HANSEL_REPLAY="all", HANSEL_REPLAY_ALLOW=site.address) as stack,
    ):

        def bodies(count):
            return [json.dumps(run_on(site)).encode() for _ in range(count)]

        restored = "replays WHERE snapshots -> 0 ->> 'status' = 'restored'"
        compare(stack, "replayer", 2, bodies, RUNS_A_REPLAYER, restored, "finished_at", 1.7)


if __name__ == "__main__":
    parts = {"extractors": extractors, "replayers": replayers}
    for name in sys.argv[1:] or parts:
        parts[name]()
