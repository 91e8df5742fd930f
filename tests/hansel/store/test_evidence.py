from uuid import uuid4

from hansel.contracts.queries import EvidenceFilter
from hansel.store import seeking
from hansel.store.erasure import erase_run
from hansel.store.evidence import search_evidence
from hansel.store.replays import request_replay
from hansel.store.reports import add_report
from tests.fixtures.fleet import made_report, made_run


async def found(fleet, **filters):
    return (await fleet.ask(search_evidence, EvidenceFilter(**filters))).items


async def test_evidence_is_found_by_text_site_and_address(fleet):
    long_url = "https://www.flats.example/search?" + "q=riverton&" * 900
    flat = await fleet.add(made_run("a", urls=["https://search.example/", long_url], text="12 Mill Lane $540"))
    await fleet.add(made_run("b", agent={"name": "guide"}), verdict="unsupported")
    await fleet.add(made_run("a", urls=[long_url], text="12 Mill Lane $540"), project="other")

    for filters in ({"q": "mill 540"}, {"site": "flats.example"}, {"url": long_url}, {"verdict": "supported"}):
        (item,) = await found(fleet, **filters)
        assert (item.run_id, item.page, item.site, item.text) == (flat, 1, "www.flats.example", "12 Mill Lane $540")
    assert [item.text for item in await found(fleet, agent="guide", kind="fact")] == ["Day ticket $18"]
    for filters in ({"site": "search.example"}, {"url": long_url + "x"}, {"kind": "state"}, {"until": "2020-01-01"}):
        assert await found(fleet, **filters) == []


async def test_drift_is_that_of_the_current_reports_latest_replay(fleet):
    run = made_run("a")
    run_id = await fleet.add(run)
    assert [item.drift for item in await found(fleet, drifted=False)] == ["unchecked"]

    await fleet.replay(run_id, "changed", today="Day ticket $21")
    assert [(item.drift, item.text_today) for item in await found(fleet, drifted=True)] == [
        ("changed", "Day ticket $21")
    ]

    await fleet.replay(run_id, "same")
    assert [item.text_today for item in await found(fleet, drift="same")] == [None]

    overtaken = await fleet.ask(request_replay, run_id)
    await fleet.add(run)
    await fleet.replay(run_id, "gone", replay=overtaken)
    assert [item.drift for item in await found(fleet)] == ["unchecked"]


async def test_evidence_goes_with_its_trajectory_and_its_run(fleet):
    await fleet.add(made_run("trace"))
    grown = made_run("trace", text="Year pass $64")

    run_id = await fleet.store(grown)
    assert await found(fleet) == []
    await fleet.add(grown)
    assert [item.text for item in await found(fleet)] == ["Year pass $64"]
    await fleet.ask(erase_run, run_id)
    assert await found(fleet) == []


async def test_pages_keep_the_order_of_each_report(fleet, monkeypatch):
    monkeypatch.setattr(seeking, "STRETCH", 0)
    monkeypatch.setattr(seeking, "FEW", 1)
    for name in ("older", "newer"):
        run = made_run(name, urls=["https://museum.example/", "https://museum.example/prices"], task=name)
        report = made_report(run)
        prices = report.evidence[0]
        report.evidence.insert(0, prices.model_copy(update={"page": 0, "snippets": []}))
        prices.snippets.append(prices.snippets[0].model_copy(update={"id": "s2"}))
        await fleet.ask(add_report, await fleet.store(run), uuid4(), report)
        await fleet.add(made_run(f"after {name}", urls=["https://elsewhere.example/"]))

    seen, cursor = [], None
    for _ in range(3):
        page = await fleet.ask(search_evidence, EvidenceFilter(site="museum.example"), 2, cursor)
        seen, cursor = seen + [(item.task, item.snippet_id) for item in page.items], page.next_cursor

    assert seen == [(name, snippet) for name in ("newer", "older") for snippet in (None, "s1", "s2")]
    assert cursor is None
