"""A reviewer's way through the real demo: its services, its replays and its engine."""

import re

from playwright.async_api import expect

from tests.fixtures.web import open_signed_in, serious_faults


async def test_grid_carousel_and_the_three_views(demo, tab):
    requested, refused = [], []
    tab.on("request", lambda request: requested.append(request.url))
    tab.on("console", lambda message: message.type == "error" and refused.append(message.text))
    await open_signed_in(tab, demo, f"/runs/{demo.runs['sum-across-pages']}")
    stage = tab.locator(".stage.current")

    await expect(tab.locator(".page-card")).to_have_count(2)
    await expect(tab.locator(".page-card img").first).not_to_have_js_property("naturalWidth", 0)
    await expect(tab.locator(".claim-mark").first).to_have_attribute("title", re.compile("Worked out|Found on page"))

    await tab.locator(".page-card").last.click()
    await expect(stage).to_contain_text("2 of 2")
    await expect(stage.locator("mark", has_text="$12")).to_be_in_viewport()
    await expect(stage.get_by_alt_text("The agent’s screenshot")).not_to_have_js_property("naturalWidth", 0)
    await expect(stage.get_by_role("link", name="Open the site")).to_have_attribute("href", re.compile("#:~:text="))

    await tab.keyboard.press("ArrowLeft")
    await tab.keyboard.press("2")
    await expect(stage).to_contain_text("1 of 2")
    await expect(stage.frame_locator("iframe").get_by_text("$18").first).to_be_in_viewport()

    await tab.keyboard.press("f")
    await expect(tab.locator(".carousel:fullscreen")).to_be_visible()
    await stage.get_by_role("tab", name="Replayed").press("ArrowRight")
    await stage.get_by_role("button", name="Open the live page").click()
    await expect(tab.locator(".live")).to_have_attribute("data-state", "live", timeout=90_000)
    await expect(tab.locator(".live-address")).to_contain_text("museum.localhost")
    assert await serious_faults(tab) == []

    await stage.get_by_role("button", name="Next page").click()
    await expect(tab.locator(".live")).to_have_count(0)
    assert [url for url in requested if not url.startswith((demo.url, "data:"))] == []
    assert refused == []


async def test_a_changed_price_is_a_doubt_that_leads_to_the_replay(demo, tab):
    await open_signed_in(tab, demo, "/evidence?drifted=true")

    await tab.locator(".hits .row-link").first.click()
    await tab.locator(".doubts li", has_text="Changed since").get_by_role("link").first.click()

    assert demo.runs["price-change"] in tab.url
    await expect(tab.locator(".changes ins").first).to_be_visible()


async def test_the_queue_is_worked_by_keyboard(demo, tab):
    await open_signed_in(tab, demo, "/review")
    decided = []

    for key, told in (("s", "Skipped"), ("r", "Rejected"), ("a", "Accepted")):
        await tab.wait_for_load_state()
        decided.append(await tab.locator(".review-bar").get_attribute("action"))
        await tab.keyboard.press(key)
        await expect(tab.get_by_text(f"{told} the last run")).to_be_visible()

    reviews = [demo.http.get(f"/v1{action}").json()["items"][0] for action in decided]
    assert [review["decision"] for review in reviews] == ["skipped", "rejected", "accepted"]
    await tab.get_by_role("link", name="Go back to it").click()
    await expect(tab.locator(".notice")).to_contain_text("Accepted by admin")
