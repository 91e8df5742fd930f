"""Upload to queryable report, beside the rate at which Arize Phoenix merely stores the same runs.

    python -m benchmarks.throughput [--runs N] [--rounds N] [--phoenix ENVIRONMENT]

Both get one request a run from four connections, on the same Postgres, one at a time and in turns. The whole
benchmark moves into a network namespace with only loopback, because Phoenix's gRPC port binds every address.
"""

import argparse
import itertools
import json
import os
import statistics
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from benchmarks.harness import phoenix
from benchmarks.harness.deployment import database, deployment, wait_for_count
from benchmarks.harness.load import post_all, upload_all
from benchmarks.harness.runs import distinct_runs, origin

WARM_UP = 74


def enter_own_network():
    up = [name for name, interface in psutil.net_if_stats().items() if interface.isup]
    if up != ["lo"]:
        as_myself = [] if os.geteuid() == 0 else ["--map-current-user", "--keep-caps"]
        again = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh", sys.executable, "-m", __spec__.name, *sys.argv[1:]]
        os.execvp("unshare", ["unshare", "--net", *as_myself, *again])


def cpu_seconds(stack):
    """By process, counting Postgres's backends as Postgres."""
    used = {}
    for name, pid in stack.pids().items():
        family = [psutil.Process(pid), *psutil.Process(pid).children()]
        used[name] = sum(sum(process.cpu_times()[:4]) for process in family)
    return used


def stored(url, rows):
    with database(url) as ask:
        return ask(f"SELECT count(*) FROM {rows}")[0][0]


def time_hansel(stack, runs):
    bodies = [json.dumps(run).encode() for run in runs]
    rows = "runs WHERE status = 'audited'"
    wanted = stored(stack.database_url, rows) + len(runs)
    started = time.perf_counter()
    upload_all(stack, bodies)
    wait_for_count(stack.database_url, rows, wanted)
    return len(runs) / (time.perf_counter() - started)


def time_phoenix(traces_url, database_url, runs):
    bodies = [phoenix.as_trace(run) for run in runs]
    wanted = stored(database_url, "spans") + sum(len(run["steps"]) for run in runs)
    started = time.perf_counter()
    post_all(traces_url, bodies, {"Content-Type": "application/x-protobuf"})
    wait_for_count(database_url, "spans", wanted)
    return len(runs) / (time.perf_counter() - started)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--runs", type=int, default=740)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--extractors", type=int, default=os.cpu_count(), help="the default is one a core")
    parser.add_argument("--phoenix", type=Path, default=phoenix.DEFAULT_ENVIRONMENT, help="installed if missing")
    options = parser.parse_args()
    phoenix.install(options.phoenix)
    enter_own_network()

    supply = distinct_runs()
    print(f"{options.runs} runs a round from {origin()}; {os.cpu_count()} cores; {options.extractors} extractors")
    with deployment(copies={"extractor": options.extractors}) as stack:
        with database(stack.database_url) as ask:
            ask("CREATE DATABASE phoenix")
        phoenix_database = urlsplit(stack.database_url)._replace(path="/phoenix").geturl()
        with phoenix.running(options.phoenix, phoenix_database) as traces_url:
            warm_up = list(itertools.islice(supply, WARM_UP))
            time_hansel(stack, warm_up)
            time_phoenix(traces_url, phoenix_database, warm_up)
            ratios = []
            for _ in range(options.rounds):
                runs = list(itertools.islice(supply, options.runs))
                before = cpu_seconds(stack)
                ours = time_hansel(stack, runs)
                cost = {name: 1000 * (used - before[name]) / len(runs) for name, used in cpu_seconds(stack).items()}
                theirs = time_phoenix(traces_url, phoenix_database, runs)
                ratios.append(ours / theirs)
                print(f"HANSEL audits {ours:.1f} runs/s; Phoenix stores {theirs:.1f} runs/s; ratio {ratios[-1]:.2f}")
                print("  ms of CPU a run:", ", ".join(f"{name} {ms:.1f}" for name, ms in cost.items()))
    print(f"median ratio {statistics.median(ratios):.2f} (target: at least 2)")


if __name__ == "__main__":
    main()
