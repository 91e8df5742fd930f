import pytest
from playwright.async_api import expect

from hansel.contracts.trajectory import Trajectory
from tests.api.web.samples import capture_of, fail_audit, ferry_run, store, store_replay
from tests.fixtures.web import open_signed_in, serious_faults


@pytest.mark.timeout(400)
async def test_axe_finds_nothing_serious_and_a_phone_needs_no_sideways_scrolling(api, tab):
    faults = []

    async def check(path=None):
        if path:
            await tab.goto(api.url + path)
        await expect(tab.locator("[data-fetch] .loading:visible")).to_have_count(0)
        faults.extend(await serious_faults(tab))
        await tab.set_viewport_size({"width": 360, "height": 740})
        if await tab.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append((tab.url, "is wider than a phone"))
        await tab.set_viewport_size({"width": 1400, "height": 900})

    await check("/signin")
    await open_signed_in(tab, api, "/")
    await expect(tab.get_by_role("heading", name="No runs yet")).to_be_visible()
    await tab.keyboard.press("u")
    await check()

    path, failed = await store(api, *ferry_run()), await store(api, Trajectory(task="Doomed", steps=[]))
    await fail_audit(api, failed, "The model's quota is spent.")
    changed = {"snippets": {"s1": "changed", "s2": "gone"}, "changes": {"s1": "Adult return $26"}}
    await store_replay(api, path, capture_of("<p>Fares</p>", **changed))
    await check("/review")
    await api.http.post(f"/v1{path}/reviews", json={"decision": "rejected", "note": "Bicycles cost more."})
    for each in ("/", "/runs?min_risk=0", "/evidence", "/operations", "/review", failed, "/nowhere"):
        await check(each)
    await check(f"{path}#page-1-replayed")
    for summary in await tab.locator(".drawer > summary").all():
        await summary.click()
    for key in "1n":
        await tab.keyboard.press(key)
    await check()

    assert faults == []


async def test_the_theme_and_the_shortcuts_can_be_switched_and_stay_so(api, tab):
    await open_signed_in(tab, api, await store(api, *ferry_run()))

    await tab.get_by_role("button", name="Switch between light and dark").click()
    await tab.keyboard.press("?")
    await tab.get_by_label("Use single-key shortcuts").uncheck()
    await tab.reload()
    await tab.keyboard.press("c")

    await expect(tab.locator("body")).to_have_css("background-color", "rgb(19, 20, 22)")
    await expect(tab.get_by_role("button", name="Grid")).to_have_attribute("aria-pressed", "true")


async def test_the_check_does_find_a_serious_fault(tab):
    await tab.set_content("<html lang=en><title>A page</title><button></button>")

    assert {fault[2] for fault in await serious_faults(tab)} == {"button-name"}
