import asyncio
import json

from sqlalchemy import func, select, update

from hansel.contracts.labels import Label
from hansel.contracts.trajectory import Trajectory
from hansel.store.tables.pipeline import runs
from hansel.store.tables.reviews import review_leases
from hansel_api.routes import reviews as review_routes
from tests.api.web.samples import ferry_run, report_on, store
from tests.fixtures.web import add_key


async def store_ranked(api, count, project="default"):
    """Runs whose ids come back riskiest first, though they were stored in the other order."""
    paths = []
    for number in range(count):
        trajectory = Trajectory(id=str(number), steps=[])
        paths.append(await store(api, trajectory, report_on(trajectory, risk=number / count), project))
    return [path.removeprefix("/runs/") for path in reversed(paths)]


async def lease(api, reviewer):
    response = (await api.http.post("/v1/reviews/next", json={"reviewer": reviewer})).raise_for_status()
    return response.json()["run"]["id"] if response.status_code == 200 else None


async def decide(api, run_id, decision, reviewer=None, **details):
    body = {"decision": decision, "reviewer": reviewer, **details}
    return (await api.http.post(f"/v1/runs/{run_id}/reviews", json=body)).raise_for_status().json()


async def test_decisions_are_all_kept_and_the_latest_stands(start_pipeline):
    api = await start_pipeline(services=[])
    run_id = (await store(api, *ferry_run())).removeprefix("/runs/")

    first = await decide(api, run_id, "accepted")
    await decide(api, run_id, "rejected", "night shift", correct_answer=" $30\0", evidence_pages=[2, 0, 2])
    await decide(api, run_id, "skipped")

    assert (first["reviewer"], first["verdict"], first["sampled"]) == ("admin", "unsupported", False)
    assert (await api.get(f"/v1/runs/{run_id}"))["review_state"] == "rejected"
    newest = await api.get(f"/v1/runs/{run_id}/reviews", limit=2)
    skip, rejection = newest["items"]
    assert (skip["decision"], rejection["reviewer"], rejection["key_name"]) == ("skipped", "night shift", "admin")
    assert (rejection["correct_answer"], rejection["evidence_pages"]) == ("$30", [0, 2])
    assert (await api.get("/v1/reviews", cursor=newest["next_cursor"]))["items"] == [first]

    for wrong in ({"decision": "maybe"}, {"evidence_pages": [3]}, {"evidence_pages": [-1]}, {"note": "x" * 10_001}):
        refused = await api.http.post(f"/v1/runs/{run_id}/reviews", json={"decision": "accepted"} | wrong)
        assert refused.status_code == 422
        assert next(iter(wrong)) in refused.json()["detail"]


async def test_labels_hold_each_standing_decision_with_its_run(start_pipeline, monkeypatch):
    monkeypatch.setattr(review_routes, "_EXPORT_BATCH", 2)
    api = await start_pipeline(services=[])
    trajectory, report = ferry_run()
    ferry = (await store(api, trajectory, report)).removeprefix("/runs/")
    skipped, *accepted = await store_ranked(api, 4)
    await decide(api, ferry, "accepted")
    for run_id in accepted:
        await decide(api, run_id, "accepted")
    await decide(api, ferry, "rejected", correct_verdict="unsupported", evidence_pages=[1], note="Bikes cost more.")
    await decide(api, ferry, "skipped")
    await decide(api, skipped, "skipped")

    lines = (await api.http.get("/v1/reviews/labels")).text.splitlines()

    assert sorted(json.loads(line)["id"] for line in lines) == sorted([ferry, *accepted])
    expected = {"verdict": "unsupported", "evidence_pages": [1], "accepted": False, "note": "Bikes cost more."}
    assert Label.model_validate_json(lines[0]) == Label(id=ferry, trajectory=trajectory, **expected)


async def test_the_queue_goes_by_risk_and_hands_no_run_to_two_reviewers(start_pipeline):
    api = await start_pipeline(services=[], review_sample=0)
    ranked = await store_ranked(api, 8)
    await store(api, Trajectory(id="not audited", steps=[]))

    assert [await lease(api, "a"), await lease(api, "b"), await lease(api, "a")] == [ranked[0], ranked[1], ranked[0]]
    rush = await asyncio.gather(*(lease(api, f"rusher {number}") for number in range(9)))

    assert sorted(filter(None, rush)) == sorted(ranked[2:])


async def test_a_skipped_or_abandoned_run_goes_to_someone_else(start_pipeline):
    api = await start_pipeline(services=[], review_sample=0)
    first, second = await store_ranked(api, 2)

    await decide(api, await lease(api, "a"), "skipped", "a")
    assert [await lease(api, "a"), await lease(api, "b"), await lease(api, "c")] == [second, first, None]

    await decide(api, first, "skipped", "c")
    assert await lease(api, "d") is None, "a passer-by's skip must not end b's lease"

    await decide(api, first, "accepted", "b")
    async with api.backend.write() as tx:
        await tx.db.execute(update(review_leases).values(expires_at=func.now()))
    assert [await lease(api, "b"), await lease(api, "a")] == [second, None]


async def test_the_sample_follows_the_lots_and_takes_in_runs_already_reviewed_for_their_risk(start_pipeline):
    api = await start_pipeline(services=[], review_sample=1)
    await store_ranked(api, 6)
    async with api.backend.read() as tx:
        by_lot = [str(run_id) for run_id in await tx.db.scalars(select(runs.c.id).order_by(runs.c.lot))]
    for run_id in (by_lot[0], by_lot[4]):
        await decide(api, run_id, "rejected")

    drawn = (await api.http.post("/v1/reviews/next")).json()
    await decide(api, drawn["run"]["id"], "accepted")

    assert (drawn["run"]["id"], drawn["sampled"]) == (by_lot[1], True)
    sampled = {review["run_id"]: review["sampled"] for review in (await api.get("/v1/reviews"))["items"]}
    assert sampled == {by_lot[0]: True, by_lot[1]: True, by_lot[4]: False}


async def test_reviews_stay_within_their_project_and_need_the_role(start_pipeline):
    api = await start_pipeline(services=[])
    [run_id] = await store_ranked(api, 1)
    await decide(api, run_id, "skipped")

    api.http.headers["Authorization"] = f"Bearer {await add_key(api, 'admin', 'other')}"
    assert await lease(api, "a") is None
    assert (await api.get("/v1/reviews"))["items"] == []
    assert (await api.http.post(f"/v1/runs/{run_id}/reviews", json={"decision": "accepted"})).status_code == 404

    api.http.headers["Authorization"] = f"Bearer {await add_key(api, 'read')}"
    assert (await api.http.post("/v1/reviews/next")).status_code == 403
    assert (await api.http.post(f"/v1/runs/{run_id}/reviews", json={"decision": "accepted"})).status_code == 403
