"""The live view from the WebSocket to the browser: seats, endings, access and flow."""

import asyncio

import pytest
from sqlalchemy import func, update
from websockets.exceptions import InvalidStatus

from hansel.contracts.live import MAX_FRAME_BYTES, Subjects
from hansel.runtime.service import start_service
from hansel.store.tables.pipeline import api_keys
from hansel_api.service import wire as wire_api
from tests.fixtures.services import until
from tests.fixtures.web import add_key
from tests.live.harness import audit_visit, hosting, middle_of, reviewing

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def bearer_of(live, role, project="default"):
    return {"Authorization": f"Bearer {await add_key(live, role, project)}"}


async def every_context_closes(live):
    browser = await live.replayer.browser.start()

    async def only_the_unused_spare_is_left():
        return [[page.url for page in context.pages] for context in browser.contexts] == [["about:blank"]]

    await until(only_the_unused_spare_is_left)


async def test_a_full_replayer_does_not_hide_a_free_one_and_a_seat_comes_back(live):
    async with reviewing(live) as early:
        assert "hansel serve replayer" in (await early.expect("closed", reason="unavailable"))["message"]

    async with hosting(live, live_sessions=1), hosting(live, live_sessions=2):
        async with reviewing(live) as first, reviewing(live) as second, reviewing(live) as third:
            await asyncio.gather(*(reviewer.expect("frame") for reviewer in (first, second, third)))
            async with reviewing(live) as fourth:
                await fourth.expect("closed", reason="busy")
        await every_context_closes(live)

        async def is_seated():
            async with reviewing(live) as fifth:
                return (await fifth.receive())["type"] == "ready"

        await until(is_seated)


@pytest.mark.parametrize(("setting", "reason"), [("live_idle_seconds", "idle"), ("live_max_seconds", "expired")])
async def test_a_session_closes_when_its_time_is_up(live, setting, reason):
    async with hosting(live, **{"live_idle_seconds": 4, setting: 0.5}), reviewing(live) as reviewer:
        assert "0.5 seconds" in (await reviewer.expect("closed", reason=reason))["message"]
        await every_context_closes(live)


async def test_when_nats_stops_carrying_its_messages_both_sides_give_up(live):
    impatient = live.settings.model_copy(update={"lease_seconds": 2})
    async with (
        start_service(wire_api, impatient) as api,
        hosting(live, lease_seconds=2) as host,
        reviewing(live, url=f"http://127.0.0.1:{api.port}") as reviewer,
    ):
        await reviewer.expect("frame")
        await host.bus.client.close()
        await reviewer.expect("closed", reason="lost")
        await every_context_closes(live)


async def test_a_replayer_that_stops_or_loses_its_browser_says_so(live):
    async with hosting(live), reviewing(live) as reviewer:
        await reviewer.expect("frame")
        await (await live.replayer.browser.start()).close()
        assert "browser has stopped" in (await reviewer.expect("closed", reason="failed"))["message"]

    host = hosting(live)
    await host.__aenter__()
    async with reviewing(live) as reviewer:
        await reviewer.expect("frame")
        await host.__aexit__(None, None, None)
        assert "replayer is stopping" in (await reviewer.expect("closed"))["message"]


async def test_only_a_reviewer_of_the_project_gets_in(live):
    signed_in = await live.http.post("/signin", data={"key": live.key}, headers={"Origin": live.url})
    cookie = {"Cookie": signed_in.headers["set-cookie"].partition(";")[0]}
    live.http.cookies.clear()
    refused = [
        {},
        {"Authorization": "Bearer unknown"},
        await bearer_of(live, "read"),
        cookie,
        cookie | {"Origin": "https://elsewhere.example"},
    ]
    for headers in refused:
        with pytest.raises(InvalidStatus, match="403"):
            async with reviewing(live, headers=headers):
                pass

    async with hosting(live):
        async with reviewing(live, headers=await bearer_of(live, "admin", "other")) as outsider:
            assert "No run has the id" in (await outsider.expect("closed"))["message"]
        async with reviewing(live, page=7) as stray:
            assert "not evidence" in (await stray.expect("closed"))["message"]
        async with reviewing(live, headers=cookie | {"Origin": live.url}) as reviewer:
            await reviewer.expect("frame")
            await reviewer.send("navigate", url="about:blank")
            assert "not a command" in (await reviewer.expect("closed"))["message"]


async def test_revoking_a_key_ends_its_session(live):
    headers = await bearer_of(live, "review")
    async with (
        start_service(wire_api, live.settings.model_copy(update={"lease_seconds": 4})) as api,
        hosting(live, lease_seconds=4),
        reviewing(live, headers=headers, url=f"http://127.0.0.1:{api.port}") as reviewer,
    ):
        await reviewer.expect("frame")
        async with live.backend.write() as tx:
            await tx.db.execute(update(api_keys).where(api_keys.c.role == "review").values(revoked_at=func.now()))
        await reviewer.expect("closed", reason="denied")


async def test_the_guard_holds_for_the_evidence_page_and_for_the_reviewers_clicks(live, guarded):
    async with hosting(live):
        async with reviewing(live, run_id=await audit_visit(live, guarded)) as reviewer:
            assert "HANSEL_REPLAY_ALLOW" in (await reviewer.expect("closed", reason="failed"))["message"]
        async with reviewing(live) as reviewer:
            await reviewer.expect("view")
            await reviewer.click("guarded")
            await reviewer.expect("view", url="/secret", loading=False)
    assert guarded.paths == []


async def test_a_reviewer_who_draws_nothing_is_sent_two_frames_and_then_the_newest(live):
    async with hosting(live), reviewing(live) as reviewer:
        await reviewer.expect("frame")
        await reviewer.click("spin")
        for _ in range(3):
            await reviewer.expect("frame")
        reviewer.draws = False
        drawn = len(reviewer.frames)
        await reviewer.click("field")
        for key in "abcdefgh":
            await reviewer.send("key", key=key)
            await reviewer.expect("view", url=key)
        # One more is allowed for, since a frame that stays unanswered for seconds is sent again.
        assert len(reviewer.frames) - drawn <= 3

        reviewer.draws = True
        await reviewer.send("drawn", frame=len(reviewer.frames))
        await reviewer.expect("frame", number=drawn + 10)


async def test_frames_fit_a_message_carry_the_project_and_are_not_stored(live):
    nats, prefix = live.backend.bus.client, live.settings.nats_prefix
    stored = (await nats.jetstream().stream_info(prefix)).state.messages
    overheard = await nats.subscribe(Subjects(prefix, "default").opening.replace("open", "*.output.frame"))
    async with hosting(live), reviewing(live) as reviewer:
        await reviewer.expect("view")
        await reviewer.click("noise")
        while len(reviewer.frames) == 0 or len(reviewer.frames[-1]) < 300_000:
            await reviewer.expect("frame")
    assert max(map(len, reviewer.frames)) < MAX_FRAME_BYTES
    assert overheard.pending_msgs >= len(reviewer.frames)
    assert (await nats.jetstream().stream_info(prefix)).state.messages == stored
    await overheard.unsubscribe()


async def test_no_key_pastes_from_the_clipboard_that_sessions_share(live):
    async with hosting(live), reviewing(live) as reviewer:
        await reviewer.expect("view")
        await reviewer.click("field")
        await reviewer.send("text", text="private")
        await reviewer.send("key", key="a", control=True)
        for key, modifier in [("Delete", "shift"), ("v", "control"), ("Insert", "shift")]:
            await reviewer.send("key", key=key, **{modifier: True})
        await reviewer.send("key", key="1")
        assert (await reviewer.expect("view", url="1"))["url"].endswith("#1")


async def test_a_new_tab_that_asks_at_once_is_answered_and_back_closes_it(live):
    async with hosting(live), reviewing(live) as reviewer:
        await reviewer.expect("view")
        await reviewer.click("nagging")
        await reviewer.expect("dialog", kind="confirm", message="Stay?")
        await reviewer.send("reply", accept=False)
        await reviewer.expect("view", url="/nagging#false", tabs=2, can_go_back=True)
        await reviewer.send("back")
        await reviewer.expect("view", tabs=1, can_go_back=False)


async def test_a_page_that_hangs_ends_its_session_and_no_other(live, monkeypatch):
    monkeypatch.setattr("hansel_replayer.live.window._HUNG_SECONDS", 2)
    async with hosting(live), reviewing(live) as unlucky, reviewing(live) as other:
        await asyncio.gather(unlucky.expect("view"), other.expect("view"))
        await unlucky.click("hang")
        assert "stopped responding" in (await unlucky.expect("closed"))["message"]
        monkeypatch.undo()
        await other.click("link")
        await other.expect("view", url="/next")


async def test_a_dropdown_in_a_frame_is_listed_where_it_stands(live):
    async with hosting(live), reviewing(live) as reviewer:
        await reviewer.expect("view")
        await reviewer.click("frame")
        menu = await reviewer.expect("menu")
        assert [option["label"] for option in menu["options"]] == ["Small", "Large"]
        assert menu["bottom"] == middle_of("frame")["y"] + 20
        await reviewer.send("choice", index=1)
        await reviewer.expect("view", url="#Large")
