"""Faults under load, with SIGKILL and the default time-outs. Nothing is restarted by hand.

    python -m benchmarks.faults

Exits with 1 unless every upload that got a 202 ends with exactly one report, or as a visible failure.
"""

import sys
import time

from benchmarks.faults import scenarios
from benchmarks.faults.drill import Drill
from benchmarks.harness.deployment import deployment
from benchmarks.harness.runs import origin
from benchmarks.harness.slow_site import SlowSite
from tests.fixtures.model_server import ModelServer

SIZE = scenarios.Size(runs_a_second=20, runs_around=40, outage_seconds=3, burst=2000, huge_steps=4000)


def rehearse(drill, title, scenario, *arguments, note=""):
    started = time.monotonic()
    result = scenario(drill, SIZE, *arguments)
    tally = drill.settle()
    print(
        f"{title:32}{tally.accepted:9}{tally.audited:9}{tally.failed:8}{tally.unaccounted:13}{tally.refused:9}"
        f"{time.monotonic() - started:9.0f}  {note.format(result)}",
        flush=True,
    )
    return tally.unaccounted == 0


def rehearse_all():
    with SlowSite() as site, deployment({"replayer": 1}, HANSEL_REPLAY_ALLOW=site.address) as stack:
        drill = Drill(stack)
        for name in ("api", "normalizer", "extractor", "nats", "postgres"):
            yield rehearse(drill, f"kill {name}", scenarios.kill, name)
        for victim in ("replayer", "browser"):
            yield rehearse(drill, f"kill {victim}", scenarios.kill_during_replay, site, victim)
        yield rehearse(drill, "kill nats, wipe its store", scenarios.wipe_nats_with_a_backlog)
        yield rehearse(drill, "a burst", scenarios.burst, note=f"{SIZE.burst} runs, sent {{:.0f}} times too fast")
        yield rehearse(drill, "a huge run", scenarios.overtake_a_huge_run, note="{} later runs overtook it")
    # With the default waits, five attempts take three minutes, and a request that hangs three more.
    with deployment(HANSEL_RETRY_SECONDS=0.1) as stack:
        yield rehearse(Drill(stack), "what can never succeed", scenarios.send_what_cannot_succeed)
    with ModelServer(record=False) as model, deployment(HANSEL_LLM_TIMEOUT_SECONDS=2, **model.env) as stack:
        for trouble in ("hang", "429"):
            yield rehearse(Drill(stack), f"model endpoint: {trouble}", scenarios.trouble_the_model, model, trouble)
    with deployment(nats_nodes=3) as stack:
        nodes = ("nats", "nats-2", "nats-3")  # Taking each in turn is sure to hit the leader.
        yield rehearse(Drill(stack), "three nodes, each lost in turn", scenarios.lose_nodes, nodes)


if __name__ == "__main__":
    print(f"Up to {SIZE.runs_a_second} uploads a second, from {origin()}")
    print(f"{'fault':32}{'accepted':>9}{'audited':>9}{'failed':>8}{'unaccounted':>13}{'refused':>9}{'seconds':>9}")
    outcomes = list(rehearse_all())
    sys.exit(0 if all(outcomes) else 1)
