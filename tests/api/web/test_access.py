import httpx
import pytest
from sqlalchemy import func, update

from hansel.store.tables.pipeline import api_keys
from hansel.store.tables.reviews import web_sessions
from tests.api.web.samples import capture_of, ferry_run, store, store_replay
from tests.fixtures.web import add_key


@pytest.fixture
async def stranger(api):
    async with httpx.AsyncClient(base_url=api.url, headers={"Origin": api.url}) as client:
        yield client


async def test_signing_in_sets_a_guarded_cookie_and_leads_only_to_our_own_pages(api, stranger):
    turned_away = await stranger.get("/runs?verdict=unsupported")
    assert turned_away.headers["location"] == "/signin?next=%2Fruns%3Fverdict%3Dunsupported"
    assert (await stranger.get("/runs", headers={"Accept": "application/json"})).status_code == 401

    for key, status, words in (("wrong", 401, "unknown or revoked"), (await add_key(api, "ingest"), 403, "only send")):
        refused = await stranger.post("/signin", data={"key": key})
        assert (refused.status_code, words in refused.text, dict(refused.cookies)) == (status, True, {})
    assert (await stranger.post("/signin", data={"key": "k" * 600_000})).status_code == 413

    signed_in = await stranger.post("/signin", data={"key": f" {api.key}\n", "next": "/runs?q=a"})
    cookie = signed_in.headers["set-cookie"]
    assert signed_in.headers["location"] == "/runs?q=a"
    assert ("HttpOnly" in cookie, "SameSite=lax" in cookie, "Secure" in cookie) == (True, True, False)
    assert api.key not in cookie
    for elsewhere in ("//other.example", "/\\other.example", "https://other.example", "/\t/other.example"):
        assert (await stranger.post("/signin", data={"key": api.key, "next": elsewhere})).headers["location"] == "/"


async def test_a_session_works_on_another_replica_and_ends_with_its_key_its_term_or_a_sign_out(api, sign_in):
    replica = f"http://127.0.0.1:{(await api.start('api')).port}/runs"
    revoked, expired, left = [
        await sign_in(api, await add_key(api, role), role) for role in ("read", "review", "admin")
    ]
    assert [(await client.get(replica)).status_code for client in (revoked, expired, left)] == [200] * 3

    stolen = dict(left.cookies)
    await left.post("/signout")
    left.cookies.update(stolen)
    async with api.backend.write() as tx:
        await tx.db.execute(update(api_keys).where(api_keys.c.role == "read").values(revoked_at=func.now()))
        ending = update(web_sessions).where(web_sessions.c.reviewer == "review")
        await tx.db.execute(ending.values(expires_at=func.now()))

    assert [(await client.get(replica)).status_code for client in (revoked, expired, left)] == [303] * 3


async def test_forms_from_another_origin_are_refused_unless_it_is_named(start_pipeline, sign_in):
    api = await start_pipeline(services=[], web_origins=["https://hansel.example/"])
    path, client = await store(api, *ferry_run()), await sign_in(api)
    form = {"key": api.key, "decision": "accepted"}

    for origin in ("http://127.0.0.1:1", "https://other.example", "null", ""):
        for action in ("/signin", "/signout", "/uploads", f"{path}/reviews", f"{path}/replays", f"{path}/audits"):
            assert (await client.post(action, data=form, headers={"Origin": origin})).status_code == 403
    assert (await api.get("/v1/reviews"))["items"] == []

    behind_proxy = await client.post("/signin", data=form, headers={"Origin": "https://hansel.example"})
    assert "Secure" in behind_proxy.headers["set-cookie"]


async def test_a_reader_is_offered_no_action_and_allowed_none(api, sign_in):
    path, reader = await store(api, *ferry_run()), await sign_in(api, await add_key(api, "read"))

    page = await reader.get(path)

    assert "script-src 'self';" in page.headers["content-security-policy"]
    assert [text for text in ("/reviews", "/replays", "/audits", "data-live", '"/review"') if text in page.text] == []
    assert "Upload" not in (await reader.get("/runs")).text
    assert (await reader.get("/review")).status_code == 403
    for action in (
        "/uploads",
        f"{path}/reviews",
        f"{path}/replays",
        f"{path}/audits",
        f"{path}/lease",
        f"{path}/hold",
        f"{path}/erasure",
    ):
        assert (await reader.post(action, data={"decision": "accepted"})).status_code == 403


async def test_no_part_of_a_run_is_shown_to_another_project(api, sign_in):
    path = await store(api, *ferry_run())
    replay_id = await store_replay(api, path, capture_of("<p>Fares</p>"))
    report = f"{path}/reports/{(await api.get(f'/v1{path}'))['report_id']}"
    parts = [f"{report}/{part}" for part in ("pages/1/logged", "pages/2/screenshot", "steps", "page-choices")]
    parts += [path, f"/replays/{replay_id}/pages/1/html"]
    parts += [f"{path}/{name}" for name in ("report.html", "report.json", "trajectory.json", "bundle.zip")]
    owner, outsider = await sign_in(api), await sign_in(api, await add_key(api, "admin", "other"))

    assert {(await owner.get(part)).status_code for part in parts} == {200}
    assert {(await outsider.get(part)).status_code for part in parts} == {404}
    for listing in ("/", "/runs", "/evidence", "/review", "/exports/runs", "/exports/evidence"):
        assert "trip-planner" in (await owner.get(listing)).text
        assert "trip-planner" not in (await outsider.get(listing)).raise_for_status().text


async def test_errors_are_pages_for_people_and_problems_for_programs(api):
    page, problem = await api.http.get("/nowhere"), await api.http.get("/v1/nowhere")

    assert (page.status_code, "There is nothing at this address" in page.text) == (404, True)
    assert (problem.status_code, problem.headers["content-type"]) == (404, "application/problem+json")
