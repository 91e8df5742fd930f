"""Each Python service's resident memory over many runs, and the database's growth.

    python -m benchmarks.memory [--runs N]

Runs are uploaded one a request and read back, and a few in each round are replayed from a site on loopback.
The replayer's figure is its Python process; the browser and its driver are shown apart.
"""

import argparse
import json
import time

import httpx
import psutil

from benchmarks.harness.deployment import database, deployment, peak_megabytes, wait_for_count
from benchmarks.harness.load import upload_all
from benchmarks.harness.runs import distinct_bodies, origin
from benchmarks.harness.slow_site import SlowSite, run_on

ROUNDS = 10
REPLAYS_A_ROUND = 5
SERVICES = ("api", "normalizer", "extractor", "replayer")


def one_round(stack, http, site, runs, total_after):
    replayed = [json.dumps(run_on(site)).encode() for _ in range(REPLAYS_A_ROUND)]
    upload_all(stack, [*distinct_bodies(runs - REPLAYS_A_ROUND), *replayed])
    wait_for_count(stack.database_url, "runs WHERE status = 'audited'", total_after)
    for run in http.get("/v1/runs", params={"limit": 50}).raise_for_status().json()["items"]:
        for path in (f"/v1/runs/{run['id']}/report", f"/runs/{run['id']}"):
            http.get(path).raise_for_status()
    with database(stack.database_url) as ask:
        # Only runs on our own site: the others name real addresses, which are never replayed.
        ours = ask("SELECT id FROM runs WHERE sites = '{127.0.0.1}' AND id NOT IN (SELECT run_id FROM replays)")
        for (run_id,) in ours:
            http.post(f"/v1/runs/{run_id}/replays").raise_for_status()
        [(asked,)] = ask("SELECT count(*) FROM replays")
    wait_for_count(stack.database_url, "replays WHERE status = 'done'", asked)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--runs", type=int, default=20_000)
    each = parser.parse_args().runs // ROUNDS
    print(f"Resident MB, over runs from {origin()}")
    print(f"{'runs':>8}", *(f"{name:>11}" for name in (*SERVICES, "browser")), f"{'runs/s':>8}")
    with (
        SlowSite() as site,
        deployment({"replayer": 1}, HANSEL_REPLAY_ALLOW=site.address) as stack,
        httpx.Client(base_url=stack.url, headers={"Authorization": f"Bearer {stack.key}"}, timeout=60) as http,
    ):
        processes = [psutil.Process(stack.pids()[name]) for name in SERVICES]
        rounds = []
        for number in range(1, ROUNDS + 1):
            started = time.perf_counter()
            one_round(stack, http, site, each, number * each)
            rounds.append([process.memory_info().rss / 1e6 for process in processes])
            browser = sum(child.memory_full_info().pss for child in processes[-1].children(recursive=True)) / 1e6
            sizes = (f"{size:11.0f}" for size in (*rounds[-1], browser))
            print(f"{number * each:8}", *sizes, f"{each / (time.perf_counter() - started):8.1f}", flush=True)
        print(f"{'peak':>8}", *(f"{peak_megabytes(process.pid):11.0f}" for process in processes), " target: under 250")
        growth = (f"{last / second:11.2f}" for second, last in zip(rounds[1], rounds[-1], strict=True))
        print(f"{'growth':>8}", *growth, " the last round over the second")
        with database(stack.database_url) as ask:
            [(stored,)] = ask("SELECT pg_database_size(current_database())")
        print(f"The database holds {stored / (each * ROUNDS) / 1000:.0f} KB a run.")


if __name__ == "__main__":
    main()
