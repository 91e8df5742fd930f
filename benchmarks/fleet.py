"""How the run list, evidence search and dashboards slow down from 10,000 stored runs to 1,000,000.

    python -m benchmarks.fleet [--small N] [--large N] [--rounds N] [--each]

Two deployments are filled and then asked the same questions in turns, over HTTP, one request at a time. Every round
draws other words, sites and labels, from the most common to the rarest and some that no run has, so that a repeated
question cannot be answered from a warm cache.
"""

import argparse
import os
import random
import statistics
import time
from collections import defaultdict
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import httpx

from benchmarks.harness.deployment import deployment
from benchmarks.harness.fleet import AGENTS, SITES, TEAMS, WORDS, seed


def any_rank(chance, values):
    """Each order of magnitude of frequency is as likely as any other."""
    return values[int(len(values) ** chance.random()) - 1]


def run_questions(chance):
    word, other = any_rank(chance, WORDS), any_rank(chance, WORDS)
    agent, site = any_rank(chance, AGENTS), any_rank(chance, SITES)
    day = (datetime.now(UTC) - timedelta(days=chance.randrange(90))).date()
    return {
        "all": {},
        "oldest": {"sort": "oldest"},
        "riskiest": {"sort": "risk"},
        "verdict": {"verdict": chance.choice(["supported", "unsupported", "no_answer"])},
        "verdict by risk": {"verdict": chance.choice(["supported", "unsupported", "no_answer"]), "sort": "risk"},
        "risk": {"min_risk": chance.choice([0.5, 0.9, 0.99])},
        "finding": {"finding": chance.choice(["sort", "second_hand"])},
        "agent": {"agent": agent},
        "agent by risk": {"agent": agent, "review_state": "unreviewed", "sort": "risk"},
        "version": {"agent": agent, "version": f"1.{chance.randrange(11)}"},
        "model": {"model": f"model-{chance.randrange(6)}"},
        "label": {"label": f"team={any_rank(chance, TEAMS)}"},
        "site": {"site": site},
        "site and verdict": {"site": site, "verdict": "unsupported"},
        "one day": {"since": day, "until": day + timedelta(days=1), "verdict": "unsupported"},
        "review state": {"review_state": chance.choice(["unreviewed", "rejected"])},
        "drifted": {"drifted": True},
        "word": {"q": word},
        "two words": {"q": f"{word} {other}"},
        "word by risk": {"q": word, "sort": "risk"},
        "absent value": chance.choice([{"agent": "nobody"}, {"site": "nowhere.example"}, {"status": "failed"}]),
        "absent word": {"q": "unheard"},
    }


def evidence_questions(chance):
    word, site = any_rank(chance, WORDS), any_rank(chance, SITES)
    return {
        "all": {},
        "word": {"q": word},
        "two words": {"q": f"{word} {any_rank(chance, WORDS)}"},
        "site": {"site": site},
        "url": {"url": f"https://{site}/{word}"},
        "drift": {"drift": chance.choice(["changed", "gone", "same"])},
        "drift on a site": {"site": site, "drifted": True},
        "absent value": chance.choice([{"site": "nowhere.example"}, {"url": "https://nowhere.example/"}]),
        "absent word": {"q": "unheard"},
    }


def statistics_questions(chance):
    month = {"since": (datetime.now(UTC) - timedelta(days=30)).date()}
    return {
        "totals": {},
        "by day": {**month, "interval": "day"},
        "by version": {**month, "group_by": "version"},
        "by label": {**month, "group_by": "label:team"},
        "worst sites": {**month, "group_by": "site", "rank_by": "unsupported"},
        "an agent's sites": {**month, "agent": any_rank(chance, AGENTS), "group_by": "site"},
        "a site by day": {**month, "site": any_rank(chance, SITES), "interval": "day"},
    }


def quality_questions(chance):
    spans = {span: {"span": span} for span in ("24h", "7d", "30d", "all")}
    return spans | {"an agent": {"agent": any_rank(chance, AGENTS)}, "absent agent": {"agent": "nobody"}}


QUESTIONS = {
    "/v1/runs": run_questions,
    "/runs": run_questions,
    "/v1/evidence": evidence_questions,
    "/evidence": evidence_questions,
    "/v1/stats": statistics_questions,
    "/": quality_questions,
    "/operations": lambda _: {span: {"span": span} for span in ("1h", "24h", "7d")},
}


def measure(clients, rounds):
    """For each client, the milliseconds of every request by path and question. A first round is left out."""
    chance = random.Random(0)
    times = [defaultdict(lambda: defaultdict(list)) for _ in clients]
    for counts in [False, *[True] * rounds]:
        for path, questions in QUESTIONS.items():
            for name, query in questions(chance).items():
                for client, taken in zip(clients, times, strict=True):
                    started = time.perf_counter()
                    client.get(path, params=query).raise_for_status()
                    if counts:
                        taken[path][name].append(1000 * (time.perf_counter() - started))
    return times


def print_row(name, small, large):
    p95s = [statistics.quantiles(times, n=20, method="inclusive")[-1] for times in (small, large)]
    medians = f"{statistics.median(small):9.1f} {statistics.median(large):9.1f}"
    print(f"{name:<24} {medians} {p95s[0]:9.1f} {p95s[1]:9.1f} {p95s[1] / p95s[0]:6.2f} {max(large):9.1f}")


def print_table(small, large, each):
    print(f"{'ms':<24} {'median':>9} {'(large)':>9} {'p95':>9} {'(large)':>9} {'ratio':>6} {'slowest':>9}")
    for path in QUESTIONS:
        print_row(path, *([ms for times in fleet[path].values() for ms in times] for fleet in (small, large)))
        for name in small[path] if each else ():
            print_row(f"  {name}", small[path][name], large[path][name])
    print("target: each path's ratio at most 3, and its large p95 about 200 ms at most")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--small", type=int, default=10_000)
    parser.add_argument("--large", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--each", action="store_true", help="also print each kind of question")
    options = parser.parse_args()
    with ExitStack() as running:
        clients = []
        for count in (options.small, options.large):
            stack = running.enter_context(deployment(copies={"normalizer": 0, "extractor": 0}))
            started = time.monotonic()
            seed(stack.database_url, count)
            print(f"{count:,} runs seeded in {time.monotonic() - started:.0f} s; {os.cpu_count()} cores", flush=True)
            signed_in = {"Authorization": f"Bearer {stack.key}"}
            clients.append(running.enter_context(httpx.Client(base_url=stack.url, headers=signed_in, timeout=120)))
        print_table(*measure(clients, options.rounds), options.each)


if __name__ == "__main__":
    main()
