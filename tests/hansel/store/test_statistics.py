import asyncio
import random
from collections import Counter
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
from sqlalchemy import func, select

from hansel.contracts.queries import RunFilter
from hansel.store.erasure import erase_run
from hansel.store.measures import wilson
from hansel.store.periods import floor_to
from hansel.store.reports import add_report
from hansel.store.run_search import search_runs
from hansel.store.runs import request_audit
from hansel.store.statistics import get_groups, get_series, get_totals
from hansel.store.tables.queries import run_changes, tallies
from hansel.store.throughput import get_throughput
from tests.fixtures.fleet import made_report, made_run

HOSTS = ["shop.example", "www.shop.example", "eu.news.example", "flats.example"]


async def totals(fleet, **filters):
    """The same before and after the changes are folded."""
    before = await fleet.ask(get_totals, RunFilter(**filters))
    await fleet.fold()
    assert await fleet.ask(get_totals, RunFilter(**filters)) == before
    return before


def present(counts):
    return {name: count for name, count in counts.items() if count}


async def test_counts_follow_a_run_through_its_life(fleet):
    run = made_run("trace", urls=["https://a.example/", "https://a.example/1", "https://a.example/2"])
    await fleet.add(run, project="other")
    run_id = await fleet.store(run)
    counts = await totals(fleet)
    assert (counts.runs, present(counts.by_status), counts.pages) == (1, {"queued": 1}, 0)

    await fleet.add(run, verdict="unsupported", findings=["sort", "sort", "date"], tokens=(900, 40))
    await fleet.replay(run_id, "gone")
    counts = await totals(fleet)
    assert (present(counts.by_verdict), present(counts.by_finding)) == ({"unsupported": 1}, {"sort": 1, "date": 1})
    assert (counts.flagged, counts.with_findings, counts.awaiting_review, counts.pages_saved) == (1, 1, 1, 2)
    assert (counts.replayed, counts.drifted, present(counts.by_snapshot_status)) == (1, 1, {"restored": 1})

    await fleet.ask(request_audit, run_id)
    counts = await totals(fleet)
    assert (present(counts.by_status), present(counts.by_verdict)) == ({"queued": 1}, {"unsupported": 1})

    await fleet.add(run, tokens=(100, 2))
    await fleet.change(run_id, review_state="accepted")
    counts = await totals(fleet)
    assert (present(counts.by_verdict), present(counts.by_review_state)) == ({"supported": 1}, {"accepted": 1})
    assert (counts.flagged, counts.replayed, counts.drifted, counts.awaiting_review) == (0, 0, 0, 0)
    assert (counts.input_tokens, counts.output_tokens) == (1000, 42)

    await fleet.replay(run_id)
    await fleet.store(made_run("trace", urls=["https://b.example/"]))
    counts = await totals(fleet, site="b.example")
    assert (counts.runs, present(counts.by_verdict), counts.replayed) == (1, {}, 0)
    assert present(counts.by_review_state) == {"unreviewed": 1}
    assert (await totals(fleet, site="a.example")).runs == 0

    await fleet.ask(erase_run, run_id)
    assert (await totals(fleet)).runs == 0
    async with fleet.tx() as tx:
        assert set(await tx.db.scalars(select(tallies.c.project))) == {"other"}
        assert await tx.db.scalar(select(func.count()).select_from(run_changes)) == 0


async def test_rates_come_from_the_reviewed_random_sample_alone(fleet):
    assert (await totals(fleet)).error_rate is None
    cases = [
        ("supported", "accepted", True),
        ("supported", "accepted", True),
        ("supported", "rejected", True),
        ("unsupported", "rejected", True),
        ("unverifiable", "accepted", True),
        ("unsupported", "unreviewed", True),
        ("unsupported", "rejected", False),
    ]
    for number, (verdict, state, sampled) in enumerate(cases):
        await fleet.change(await fleet.add(made_run(str(number)), verdict=verdict), review_state=state, sampled=sampled)

    counts = await totals(fleet)

    assert (counts.error_rate, counts.agreement) == (wilson(2, 5), wilson(3, 4))


@pytest.mark.parametrize(("count", "of"), [(0, 10), (1, 3), (81, 263), (20, 20)])
def test_the_intervals_ends_are_where_the_score_test_turns(count, of):
    estimate = wilson(count, of)

    assert 0 <= estimate.low <= estimate.rate == count / of <= estimate.high <= 1
    assert estimate.low < estimate.high
    for end in (estimate.low, estimate.high):
        assert (count / of - end) ** 2 == pytest.approx(1.96**2 * end * (1 - end) / of, rel=1e-3)


def values_of(run, group_by):
    match group_by:
        case "site":
            return {host for host in HOSTS if any(f".{site}".endswith(f".{host}") for site in run.sites)}
        case "label:team":
            return {run.labels["team"]} if run.labels else set()
    return {run.agent if group_by == "agent" else (run.agent, run.agent_version)}


async def test_statistics_agree_with_the_run_list_for_any_span_and_filter(fleet):
    chance, now = random.Random(1), datetime.now(UTC)

    def some_time():
        return now - timedelta(days=chance.choice([1, 12, 80]) * chance.random())

    for number in range(70):
        run = made_run(
            str(number % 55),  # Some replace an earlier one.
            urls=[f"https://{host}/" for host in chance.sample(HOSTS, 2)],
            agent={"name": chance.choice(["a", "a", "b", None]), "version": chance.choice("12"), "model": "m"},
            labels=chance.choice([{}, {"team": "x"}, {"team": "y"}]),
            started_at=some_time(),
        )
        await fleet.add(run, verdict=chance.choice(["supported", "unsupported"]))
        if number in (30, 60):
            await fleet.fold()

    conditions = [{}, {"agent": "a"}, {"agent": "a", "version": "2"}, {"site": "news.example"}, {"model": "m"}]
    conditions += [{"label": ["team=x"]}, {"verdict": "unsupported", "q": "price"}]
    for turn, condition in enumerate([*conditions, *[{}, {"agent": "a"}] * 4]):
        since, until = sorted([some_time(), some_time()])
        span = [{}, {"since": since}, {"since": since - timedelta(days=40), "until": until}][turn % 3]
        filters = RunFilter(**condition, **span)
        runs = (await fleet.ask(search_runs, filters, limit=100)).items
        assert runs

        counts = await fleet.ask(get_totals, filters)
        assert present(counts.by_verdict) == Counter(run.verdict for run in runs), filters
        interval = chance.choice(["hour", "day", "month"])
        series = [(period.start, period.runs) for period in await fleet.ask(get_series, filters, interval)]
        assert series == sorted(Counter(floor_to(interval, run.started_at) for run in runs).items()), filters
        group_by = ["site", "agent", "version", "label:team"][turn // 2 % 4]
        groups = await fleet.ask(get_groups, filters, group_by)
        expected = Counter(value for run in runs for value in values_of(run, group_by))
        if group_by == "site":
            expected = {host: expected[host] for run in runs for host in run.sites}
        keys = [(group.agent, group.value) if group_by == "version" else group.value for group in groups]
        assert dict(zip(keys, (group.runs for group in groups), strict=True)) == expected, (filters, group_by)


async def test_the_worst_site_need_not_be_the_busiest(fleet):
    for number, host in enumerate(["busy"] * 3 + ["bad"] * 2 + ["calm"]):
        verdict = "unsupported" if number in (2, 3, 4) else "supported"
        await fleet.add(made_run(str(number), urls=[f"https://{host}.example/"]), verdict=verdict)
    await fleet.fold()

    async def leaders(rank_by, limit):
        return [group.value for group in await fleet.ask(get_groups, RunFilter(), "site", rank_by, limit)]

    assert await leaders("runs", 1) == ["busy.example"]
    assert await leaders("unsupported", 5) == ["bad.example", "busy.example"]


async def test_an_unfinished_audit_holds_up_no_other_writer_and_no_fold(fleet):
    slow, quick = made_run("slow"), made_run("quick")
    slow_id = await fleet.store(slow)
    await fleet.fold()

    async with fleet.tx() as tx:
        await add_report(tx, "default", slow_id, uuid4(), made_report(slow))
        async with asyncio.timeout(30):
            await fleet.add(quick)
            await asyncio.gather(fleet.fold(), fleet.fold())
        assert (await totals(fleet)).by_status["audited"] == 1

    assert (await totals(fleet)).by_status["audited"] == 2


async def test_throughput_counts_every_audit_and_times_only_the_first(fleet):
    for seconds in (100, 200, 3000):
        run = made_run(str(seconds))
        await fleet.change(await fleet.store(run), created_at=datetime.now(UTC) - timedelta(seconds=seconds))
        await fleet.add(run)
    await fleet.fold()
    await fleet.add(run)

    for interval in ("minute", "hour"):
        periods = await fleet.ask(get_throughput, interval, 5)
        busy = [period for period in periods if period.audits]
        assert (len(periods), sum(period.audits for period in periods)) == (5, 4)
        assert max(period.p95_seconds or 0 for period in busy) == pytest.approx(3000, rel=0.06)
    assert len(busy) > 1 or busy[0].median_seconds == pytest.approx(200, rel=0.1)
