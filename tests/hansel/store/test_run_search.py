import random
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import text

from hansel.contracts.queries import RunFilter
from hansel.errors import BadInputError
from hansel.store import seeking
from hansel.store.erasure import erase_run
from hansel.store.run_search import run_search, search_runs
from tests.fixtures.fleet import made_run

MARCH = datetime(2026, 3, 1, tzinfo=UTC)


async def names(fleet, sort="newest", limit=50, **filters):
    found, cursor = [], None
    while True:
        page = await fleet.ask(search_runs, RunFilter(**filters), sort, limit, cursor)
        found += [run.external_id for run in page.items]
        if not (cursor := page.next_cursor):
            return found


async def test_each_filter_chooses_its_runs(fleet):
    flats = made_run(
        "flats",
        urls=["https://search.example/", "https://www.flats.example/riverton"],
        task="Find the cheapest student flats.",
        agent={"name": "o'brien\\bot", "version": "2.3", "model": "large"},
        labels={"team": "housing", "tier": "a=b"},
        started_at=MARCH,
    )
    flats_id = await fleet.add(flats, verdict="unsupported", risk=0.87, findings=["sort"])
    await fleet.replay(flats_id, "gone")
    await fleet.change(flats_id, review_state="rejected", sampled=True, hold=True)
    await fleet.add(made_run("museum", urls=["https://notflats.example/"], labels={"team": "visits"}), risk=0.86)
    await fleet.store(made_run("waiting", urls=["http://10.0.0.7:8080/"]))
    await fleet.add(flats, project="other")

    only_flats = [
        *({"q": q} for q in ("flat", "STUDENT cheapest", '"student flat"', "flat or castle", "find -price", "flats")),
        *({"site": site} for site in ("flats.example", "WWW.flats.example", "https://flats.example:443/x")),
        *({flag: True} for flag in ("flagged", "drifted", "sampled", "hold")),
        {"verdict": "unsupported"},
        {"finding": "sort"},
        {"min_risk": 0.87},
        {"agent": "o'brien\\bot"},
        {"version": "2.3"},
        {"model": "large"},
        {"label": ["team=housing", "tier=a=b"]},
        {"since": MARCH, "until": MARCH + timedelta(microseconds=1)},
        {"review_state": "rejected"},
        {"external_id": "flats"},
    ]
    nothing = [
        *({"q": q} for q in ('"flat student"', "castle", "the", "' & | ! ( :* \\", "agent")),
        *({"site": site} for site in ("lats.example", "m.flats.example", "0.7")),
        {"label": ["team=housing", "team=visits"]},
        {"until": MARCH},
        {"min_risk": 0.9, "max_risk": 0.1},
        {"verdict": "supported", "finding": "sort"},
    ]
    for sort in ("newest", "risk"):
        for filters in only_flats:
            assert await names(fleet, sort, **filters) == ["flats"], filters
        for filters in nothing:
            assert await names(fleet, sort, **filters) == [], filters
        assert await names(fleet, sort, max_risk=0.86) == ["museum"]
    assert await names(fleet, q="museum") == ["museum"]
    assert await names(fleet, status="queued") == await names(fleet, site="10.0.0.7") == ["waiting"]
    assert await names(fleet, flagged=False, drifted=False) == ["waiting", "museum"]
    assert await names(fleet, "risk") == ["flats", "museum", "waiting"]


async def test_every_way_of_seeking_gives_the_same_pages(fleet, monkeypatch):
    chance, runs = random.Random(3), []
    for number in range(40):
        started = MARCH + timedelta(hours=12 * chance.randrange(12))
        agent, risk = chance.choice("aaabbc"), chance.choice([None, 0, 0.05, 0.35, 0.36, 1])
        run = made_run(str(number), agent={"name": agent}, started_at=started)
        run_id = await (fleet.store(run) if risk is None else fleet.add(run, risk=risk))
        runs.append((-1 if risk is None else risk, started, run_id, agent, str(number)))
    since = MARCH + timedelta(hours=30)
    by_time = sorted(runs, key=lambda run: run[1:])
    orders = {"newest": by_time[::-1], "oldest": by_time, "risk": sorted(runs, reverse=True)}

    async with fleet.tx() as tx:
        await tx.db.execute(text("ANALYZE run_index"))
    for stretch, few, many in ((1000, 1000, 1000), (0, 1000, 1000), (0, 2, 1000), (0, 1000, 1)):
        monkeypatch.setattr(seeking, "MANY", many)
        monkeypatch.setattr(seeking, "STRETCH", stretch)
        monkeypatch.setattr(seeking, "FEW", few)
        for sort, ordered in orders.items():
            assert await names(fleet, sort, 4, agent="b") == [run[-1] for run in ordered if run[3] == "b"]
            risky = [run[-1] for run in ordered if run[0] >= 0.36 and run[1] >= since]
            assert await names(fleet, sort, 3, min_risk=0.36, since=since) == risky


async def test_the_matches_of_a_common_term_are_never_all_read(fleet, monkeypatch):
    for day, model in enumerate(["rare", *["old"] * 8, *["new"] * 4]):
        await fleet.store(made_run(str(day), agent={"model": model}, started_at=MARCH + timedelta(day)))
    statement = seeking._statement
    monkeypatch.setattr(seeking, "_statement", lambda *given: f"EXPLAIN ANALYZE {statement(*given)}")
    monkeypatch.setattr(seeking, "STRETCH", 0)
    monkeypatch.setattr(seeking, "MANY", 5)

    async with fleet.tx() as tx:
        await tx.db.execute(text("ANALYZE run_index"))
        for model, skipped in (("old", True), ("rare", False)):
            plan = await seeking.seek(tx, run_search("default", RunFilter(model=model)), 2, None)
            [scan] = [line for (line,) in plan if "CTE Scan on matching" in line]
            assert ("never executed" in scan) == skipped


async def test_a_cursor_holds_while_runs_come_and_go(fleet):
    ids = [await fleet.add(made_run(name, started_at=MARCH + timedelta(day))) for day, name in enumerate("abcd")]
    first = await fleet.ask(search_runs, RunFilter(), "newest", 2)

    await fleet.add(made_run("new"))
    await fleet.ask(erase_run, ids[2])
    second = await fleet.ask(search_runs, RunFilter(), "newest", 2, first.next_cursor)

    assert [run.external_id for run in first.items + second.items] == ["d", "c", "b", "a"]
    assert second.next_cursor is None
    with pytest.raises(BadInputError, match="not from this list"):
        await fleet.ask(search_runs, RunFilter(), "oldest", 2, first.next_cursor)


async def test_the_longest_names_can_be_stored_found_and_tallied(fleet):
    chance = random.Random(0)

    def long():
        return "".join(chr(chance.randrange(0x20000, 0x2A000)) for _ in range(3000))

    name, labels = long(), {long(): long() for _ in range(60)}
    urls = [f"https://{'a.' * 120}{number}.example/{long()}" for number in range(120)]
    await fleet.add(made_run(name, urls=urls, task=long(), agent={"name": name, "version": long()}, labels=labels))
    await fleet.fold()

    label = "=".join(next(iter(labels.items())))
    assert len(await names(fleet, agent=name, external_id=name, label=[label], site=urls[0])) == 1
