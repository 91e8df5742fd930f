import pytest

from tests.fixtures.services import sample_run


async def test_audited_runs_are_listed_searched_and_counted_at_once(pipeline):
    right, wrong = await pipeline.audit(sample_run("right"), sample_run("wrong", answer="A day ticket costs $99."))
    upload = await pipeline.upload(sample_run("other", agent={"name": "guide"}, labels={"team": "visits"}))
    other = await pipeline.settled(f"/v1/runs/{upload['run_ids'][0]}")

    assert await pipeline.get("/v1/runs", verdict="unsupported", agent="") == {"items": [wrong], "next_cursor": None}
    assert (await pipeline.get("/v1/runs", upload=upload["id"], q="ticket"))["items"] == [other]
    first = await pipeline.get("/v1/runs", site="museum.example", sort="risk", limit=2)
    rest = await pipeline.get("/v1/runs", site="museum.example", sort="risk", cursor=first["next_cursor"])
    assert first["items"] + rest["items"] == [wrong, other, right]

    evidence = await pipeline.get("/v1/evidence", q="ticket", url="https://museum.example/prices", verdict="supported")
    assert [item["run_id"] for item in evidence["items"]] == [other["id"], right["id"]]

    stats = await pipeline.get("/v1/stats", interval="month", group_by="label:team")
    assert (stats["runs"], stats["by_status"]["audited"], stats["by_verdict"]["unsupported"]) == (3, 3, 1)
    assert sum(period["runs"] for period in stats["series"]) == 3
    assert [(group["value"], group["runs"]) for group in stats["groups"]] == [("visits", 1)]
    assert (await pipeline.get("/v1/stats", upload=upload["id"]))["runs"] == 1
    assert sum(period["audits"] for period in (await pipeline.get("/v1/stats/throughput"))["items"]) == 3


@pytest.mark.parametrize("path", ["/v1/runs", "/v1/evidence", "/v1/stats"])
async def test_a_bad_filter_is_named_and_an_odd_one_finds_nothing(start_pipeline, path):
    api = await start_pipeline(services=[])

    for name, value in {"verdict": "fine", "since": "2026", "limit": 0, "q": "x" * 501}.items():
        refused = await api.http.get(path, params={name: value})
        assert (refused.status_code, name in refused.json()["detail"]) == (422, True)
    for odd in ({"q": "\x00'\\ :*"}, {"site": "[::"}, {"agent": "'\\"}, {"until": "0001-01-01T00:00:00+12:00"}):
        found = await api.get(path, **odd)
        assert not found.get("items", found.get("runs"))
