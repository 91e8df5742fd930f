"""Walks every route, of the REST API and of the web app, to prove the roles and the walls between projects."""

import asyncio
import base64
import hashlib
import json
import re

import pytest
from fastapi.routing import iter_route_contexts
from sqlalchemy import select
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from hansel.contracts.snapshot import Capture, Snapshot
from hansel.store.replays import finish_replay, request_replay
from hansel.store.tables.pipeline import api_keys, blobs
from hansel_api.app import create_app
from tests.fixtures.services import sample_run, until

MAY = {
    "ingest": {"ingest", "admin"},
    "read": {"read", "review", "admin"},
    "review": {"review", "admin"},
    "admin": {"admin"},
    "any key": {"ingest", "read", "review", "admin"},
    "operator": set(),
}
OPEN = r"/(healthz|readyz|metrics|openapi\.json|asyncapi\.json|schemas/.*|signin|signout|static/.*|favicon\.ico)"
# The first match decides. A new route that changes anything fails the walk until it is listed here.
NEEDS = [
    (r"\w+ /v1/projects.*", "operator"),
    (r"\w+ /v1/(keys|webhooks).*|GET /v1/uploads/.*/raw|POST (/v1)?/failures/.*", "admin"),
    (r"DELETE /v1/runs/\{run_id\}|\w+ (/v1)?/runs/\{run_id\}/(hold|erasure)", "admin"),
    (r"GET /v1/uploads/\{upload_id\}", "any key"),
    (r"POST (/v1)?/(uploads|traces)|GET /uploads/.*", "ingest"),
    (r"POST (/v1)?/runs/\{run_id\}/(replays|audits|reviews|lease)|POST /v1/reviews/next|GET /review", "review"),
    (r"GET .*", "read"),
]
BODIES = {
    "/v1/runs/{run_id}/reviews": {"json": {"decision": "accepted"}},
    "/runs/{run_id}/reviews": {"data": {"decision": "accepted"}},
}
MARK = "zanzibar"


def routes(pipeline):
    found = [
        (method, re.sub(r":\w+\}", "}", route.path))
        for route in iter_route_contexts(create_app(pipeline.backend).routes)
        for method in sorted((route.methods or set()) - {"HEAD"})
    ]
    assert len(found) > 50
    return [(method, path) for method, path in found if not re.fullmatch(OPEN, path)]


def needed_role(method, path):
    role = next((role for pattern, role in NEEDS if re.fullmatch(pattern, f"{method} {path}")), None)
    assert role, f"say in NEEDS who may {method} {path}"
    return role


async def call(pipeline, method, path, ids, key, **params):
    headers = {"Origin": pipeline.url, "Accept": "application/json"}
    request = pipeline.http.build_request(
        method, path.format(**ids), headers=headers, params=params, **BODIES.get(path, {})
    )
    request.headers["Authorization"] = f"Bearer {key}"
    if key is None:
        del request.headers["Authorization"]
    return await pipeline.http.send(request)


async def post(pipeline, path, **body):
    return (await pipeline.http.post(path, json=body)).raise_for_status().json()


async def furnish(pipeline, receiver):
    """One of everything in the default project, each holding MARK. Gives the ids that paths name."""
    run = sample_run(MARK, task=f"What does a {MARK} day ticket cost?", agent={"name": MARK}, labels={MARK: MARK})
    picture = f"data:image/png;base64,{base64.b64encode(b'picture').decode()}"
    run["steps"][1] |= {"url": f"https://{MARK}.example/prices", "title": MARK, "screenshot": picture}
    upload = await pipeline.upload(f'{json.dumps(run)}\n{{"steps": "{MARK}'.encode(), name=MARK)
    run = await pipeline.settled(f"/v1/runs/{upload['run_ids'][0]}")
    sha256 = hashlib.sha256(MARK.encode()).hexdigest()
    snapshot = Snapshot(page=1, status="restored", html_sha256=sha256, screenshot_sha256=sha256)
    async with pipeline.backend.write() as tx:
        replay = await request_replay(tx, "default", run["id"])
        await finish_replay(tx, "default", replay, [Capture(snapshot, MARK.encode(), MARK.encode())])
    await post(pipeline, f"/v1/runs/{run['id']}/reviews", decision="rejected", note=MARK)
    return {
        "run_id": run["id"],
        "report_id": run["report_id"],
        "upload_id": upload["id"],
        "replay_id": replay.id,
        "page": 1,
        "failure_id": (await pipeline.get("/v1/failures"))["items"][0]["id"],
        "key_id": (await post(pipeline, "/v1/keys", name=MARK, role="read"))["id"],
        "webhook_id": (await post(pipeline, "/v1/webhooks", url=f"{receiver.url}/{MARK}"))["id"],
        "project": "default",
    }


async def test_every_route_admits_exactly_the_roles_that_it_should(start_pipeline):
    pipeline = await start_pipeline(services=[])
    keys = {role: (await post(pipeline, "/v1/keys", name=role, role=role))["key"] for role in MAY["any key"]}
    revoked = await post(pipeline, "/v1/keys", name="old", role="admin")
    (await pipeline.http.delete(f"/v1/keys/{revoked['id']}")).raise_for_status()
    names = ("run_id", "report_id", "upload_id", "replay_id", "failure_id", "key_id", "webhook_id")
    ids = dict.fromkeys(names, "00000000-0000-4000-8000-000000000000") | {"page": 0, "project": "default"}

    wrong = []
    for method, path in routes(pipeline):
        for key in (None, "guess", revoked["key"]):
            if (status := (await call(pipeline, method, path, ids, key)).status_code) != 401:
                wrong.append((method, path, "no valid key", status))
        for role, key in keys.items():
            status = (await call(pipeline, method, path, ids, key)).status_code
            if status == 401 or status >= 500 or (status != 403) != (role in MAY[needed_role(method, path)]):
                wrong.append((method, path, role, status))
    assert wrong == []


async def test_no_route_shows_or_changes_another_projects_things(start_pipeline, receiver):
    pipeline = await start_pipeline(replay_allow=[receiver.address])
    ids = await furnish(pipeline, receiver)
    before = await pipeline.get(f"/v1/runs/{ids['run_id']}")
    stranger = (await post(pipeline, "/v1/projects", id="other"))["key"]

    wrong = []
    for method, path in routes(pipeline):
        names_a_thing = "_id}" in path
        theirs = await call(pipeline, method, path, ids, stranger)
        leaks = MARK in theirs.text or (not names_a_thing and str(ids["run_id"]) in theirs.text)
        if leaks or (names_a_thing and theirs.status_code != (409 if path.endswith("/lease") else 404)):
            wrong.append((method, path, theirs.status_code))
        # The same ids must work for their owner, or those 404s would prove nothing.
        if method == "GET" and (ours := await call(pipeline, method, path, ids, pipeline.key)).is_error:
            wrong.append((method, path, "for its owner", ours.status_code))
    assert wrong == []
    assert await pipeline.get(f"/v1/runs/{ids['run_id']}") == before
    for path in ("/v1/runs", "/v1/evidence"):
        for search in ({"q": "ticket"}, {"site": f"{MARK}.example"}):
            assert (await call(pipeline, "GET", path, ids, stranger, **search)).json()["items"] == []
            assert (await call(pipeline, "GET", path, ids, pipeline.key, **search)).json()["items"]
    assert (await call(pipeline, "GET", "/v1/stats", ids, stranger)).json()["runs"] == 0


async def test_the_live_view_is_closed_to_readers_and_to_other_projects(pipeline, monkeypatch):
    monkeypatch.setattr("hansel_api.live_relay._ANSWER_SECONDS", 0.1)  # The listener below never answers.
    [run] = await pipeline.audit(sample_run())
    address = f"{pipeline.url.replace('http', 'ws')}/runs/{run['id']}/pages/1/live"
    asked = await pipeline.backend.bus.client.subscribe(f"{pipeline.settings.nats_prefix}-live.>")

    async def reaches_a_replayer(key):
        try:
            async with connect(address, additional_headers={"Authorization": f"Bearer {key}"}, proxy=None) as socket:
                await socket.recv()
        except InvalidStatus:
            return False
        await pipeline.backend.bus.client.flush()
        return asked.pending_msgs > 0

    assert not await reaches_a_replayer((await post(pipeline, "/v1/keys", name="r", role="read"))["key"])
    assert not await reaches_a_replayer((await post(pipeline, "/v1/projects", id="other"))["key"])
    assert await reaches_a_replayer(pipeline.key)


async def test_the_same_log_in_two_projects_shares_no_id_blob_or_subject(pipeline):
    other = (await post(pipeline, "/v1/projects", id="other"))["key"]
    events = await pipeline.backend.bus.client.subscribe(f"{pipeline.settings.nats_prefix}.other.>")
    [ours] = await pipeline.audit(sample_run())
    pipeline.http.headers["Authorization"] = f"Bearer {other}"
    [theirs] = await pipeline.audit(sample_run())

    heard = [json.loads((await asyncio.wait_for(events.next_msg(None), 30)).data) for _ in range(3)]
    assert [(each["event"], each["project"]) for each in heard] == [
        (event, "other") for event in ("upload", "trajectory", "evidence")
    ]
    assert heard[2]["run_id"] == theirs["id"] != ours["id"]
    async with pipeline.backend.read() as tx:
        assert sorted(await tx.db.scalars(select(blobs.c.project))) == ["default", "other"]


async def test_keys_are_stored_hashed_and_none_revokes_itself(start_pipeline):
    pipeline = await start_pipeline(services=[])
    issued = await post(pipeline, "/v1/keys", name="second admin", role="admin")

    async with pipeline.backend.read() as tx:
        stored = str(await tx.all(select(api_keys)))
    assert issued["key"] not in stored + (await pipeline.http.get("/v1/keys")).text
    assert pipeline.key not in stored
    assert (await call(pipeline, "DELETE", "/v1/keys/{id}", issued, issued["key"])).status_code == 409


async def test_a_new_first_key_replaces_the_old_one(start_pipeline):
    old = await start_pipeline(services=[])
    new = await start_pipeline(services=[])

    assert (await old.http.get("/v1/keys")).status_code == 401
    assert len((await new.get("/v1/keys"))["items"]) == 1


@pytest.mark.parametrize("name", ["a.b", "*", ">", "Caps", ""])
async def test_a_projects_name_cannot_widen_a_subject(start_pipeline, name):
    pipeline = await start_pipeline(services=[])
    assert (await pipeline.http.post("/v1/projects", json={"id": name})).status_code == 422


async def test_a_keys_rate_is_shared_by_api_processes_and_not_by_keys(start_pipeline):
    pipeline = await start_pipeline(services=[], rate_limit=0.01)
    second_api = await pipeline.start("api")
    other = (await post(pipeline, "/v1/keys", name="other", role="read"))["key"]

    refused = await pipeline.http.get(f"http://127.0.0.1:{second_api.port}/v1/pipeline")

    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "100")
    assert (await call(pipeline, "GET", "/v1/pipeline", {}, other)).status_code == 200


async def test_a_full_backlog_turns_uploads_away_until_it_is_worked_off(start_pipeline):
    pipeline = await start_pipeline(services=["normalizer"], max_backlog=2)
    await pipeline.upload([sample_run("a"), sample_run("b")])

    def answers(status):
        async def with_that_status():
            response = await pipeline.http.post("/v1/uploads", json=sample_run("a"))
            return response if response.status_code == status else None

        return until(with_that_status)

    assert int((await answers(429)).headers["Retry-After"]) > 0
    await pipeline.start("extractor")
    await answers(202)
