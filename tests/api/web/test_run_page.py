from uuid import uuid4

from playwright.async_api import expect

from hansel.store import trajectories
from hansel.store.reports import add_report
from tests.api.web.samples import capture_of, ferry_run, report_on, store, store_replay
from tests.fixtures.services import until
from tests.fixtures.web import open_signed_in


async def test_a_long_run_opens_without_reading_a_step_and_its_parts_read_few(api, monkeypatch):
    short, long = await store(api, *ferry_run()), await store(api, *ferry_run(extra_steps=997))
    report = f"{long}/reports/{(await api.get(f'/v1{long}'))['report_id']}"
    read, get_blob = [], trajectories.get_blob

    async def counted(*arguments):
        read.append(arguments)
        return await get_blob(*arguments)

    monkeypatch.setattr(trajectories, "get_blob", counted)

    pages = [(await api.http.get(path)).text for path in (short, long)]
    assert (read, "1,000 steps" in pages[1]) == ([], True)
    assert len(pages[1]) - len(pages[0]) < 100

    assert "Adult return $24" in (await api.http.get(f"{report}/pages/1/logged")).text
    last_steps = (await api.http.get(f"{report}/steps?start=950")).text
    assert ("Step 999" in last_steps, "Step 949" in last_steps, "Show more" in last_steps) == (True, False, False)
    assert len(read) <= 3


async def test_the_page_follows_the_audit_and_the_replay_without_losing_the_readers_place(api, tab):
    trajectory, report = ferry_run()
    path = await store(api, trajectory)
    await open_signed_in(tab, api, path)
    await expect(tab.get_by_text("No extractor is running")).to_be_visible()

    async with api.backend.write() as tx:
        await add_report(tx, "default", path.removeprefix("/runs/"), uuid4(), report)
    await expect(tab.get_by_role("heading", name="A page contradicts this answer")).to_be_visible()

    await tab.get_by_role("link", name="A return is $24.").click()
    await expect(tab.locator("mark.chosen")).to_be_in_viewport()
    await tab.keyboard.press("n")
    await tab.get_by_label("Note").fill("Half written")
    await tab.get_by_role("tab", name="Replayed").click()
    await tab.get_by_role("button", name="Replay the evidence").click()
    await expect(tab.get_by_role("heading", name="Waiting for a replayer")).to_be_visible()

    changed = {"snippets": {"s1": "changed", "s2": "same"}, "changes": {"s1": "Adult return $26"}}
    await store_replay(api, path, capture_of("<p>Today’s fares</p>", **changed))

    await expect(tab.frame_locator(".frozen iframe").get_by_text("Today’s fares")).to_be_visible()
    await expect(tab.locator(".changes ins")).to_have_text("Adult return $26")
    await expect(tab.locator(".doubts")).to_contain_text("Changed since")
    await expect(tab.get_by_label("Note")).to_have_value("Half written")


async def test_the_history_opens_earlier_replays_and_reports(api, tab):
    trajectory, report = ferry_run()
    path = await store(api, trajectory, report)
    for html in ("<p>In spring</p>", "<p>In summer</p>"):
        await store_replay(api, path, capture_of(html))
    await open_signed_in(tab, api, path)

    await tab.get_by_role("heading", name="History").click()
    await tab.get_by_role("link", name="Show this replay").click()
    await expect(tab.frame_locator(".frozen iframe").get_by_text("In spring")).to_be_visible()
    await expect(tab.get_by_text("This is an earlier replay")).to_be_visible()

    async with api.backend.write() as tx:
        await add_report(tx, "default", path.removeprefix("/runs/"), uuid4(), report_on(trajectory, (), "unverifiable"))
    await tab.get_by_role("link", name="Show the current one").click()
    await expect(tab.get_by_role("heading", name="No evidence page")).to_be_visible()
    await tab.get_by_role("heading", name="History").click()
    await tab.get_by_role("link", name="Show this report").click()
    await expect(tab.get_by_role("heading", name="A page contradicts this answer")).to_be_visible()


async def test_steps_come_when_asked_for_and_a_failure_can_be_retried(api, tab):
    await open_signed_in(tab, api, await store(api, *ferry_run(extra_steps=60)))

    await tab.get_by_role("heading", name="The whole trajectory").click()
    await expect(tab.locator(".step")).to_have_count(50)
    await expect(tab.locator(".visit").first).to_contain_text("Only a way to another page")

    await tab.context.set_offline(True)
    await tab.get_by_role("button", name="Show more steps").click()
    await expect(tab.locator(".drawer [role=alert]")).to_contain_text("cannot be reached")
    await tab.context.set_offline(False)
    await tab.get_by_role("button", name="Try again").click()
    await expect(tab.locator(".step")).to_have_count(63)


async def test_a_review_that_cannot_be_sent_is_not_lost_and_typing_decides_nothing(api, tab):
    await store(api, *ferry_run())
    await open_signed_in(tab, api, "/review")

    await tab.keyboard.press("n")
    await tab.keyboard.type("a fare of $30")
    await tab.get_by_role("checkbox", name="ferry.example/bikes").uncheck()
    await tab.keyboard.press("Enter")
    await tab.context.set_offline(True)
    await tab.keyboard.press("r")
    await expect(tab.locator(".toast")).to_contain_text("Your review was not saved")
    await tab.context.set_offline(False)
    await tab.keyboard.press("r")

    await expect(tab.get_by_role("heading", name="Nothing is waiting for you")).to_be_visible()
    [review] = (await api.get("/v1/reviews"))["items"]
    assert (review["decision"], review["correct_answer"], review["evidence_pages"]) == (
        "rejected",
        "a fare of $30",
        [1],
    )


async def test_an_open_page_keeps_its_lease_and_signing_out_gives_it_up(start_pipeline, sign_in, tab):
    api = await start_pipeline(services=[], review_lease_seconds=2)
    await store(api, *ferry_run())
    other, renewals = await sign_in(api, name="second reviewer"), []
    tab.on("response", lambda response: response.url.endswith("/lease") and renewals.append(response.status))
    await open_signed_in(tab, api, "/review")

    async def outlived_its_first_term():
        return len(renewals) > 4

    await until(outlived_its_first_term)
    assert set(renewals) == {204}

    await tab.locator(".top summary").click()
    await tab.get_by_role("button", name="Sign out").click()
    await expect(tab.get_by_role("heading", name="Sign in")).to_be_visible()
    assert "cheapest return" in (await other.get("/review")).text


async def test_an_admin_can_hold_a_run_and_must_confirm_its_erasure(api, tab):
    path = await store(api, *ferry_run())
    await open_signed_in(tab, api, path)

    for action, notices in (("Hold from retention", 1), ("Release the hold", 0)):
        await tab.get_by_text("More", exact=True).click()
        await tab.get_by_role("button", name=action).click()
        await expect(tab.get_by_text("This run is on hold")).to_have_count(notices)
    await tab.get_by_text("More", exact=True).click()
    await tab.get_by_role("button", name="Erase…").click()
    await expect(tab.get_by_role("button", name="Keep it")).to_be_focused()
    await tab.get_by_role("button", name="Erase the run").click()

    await expect(tab.get_by_role("heading", name="No runs yet")).to_be_visible()
    assert (await api.http.get(f"/v1{path}")).status_code == 404
