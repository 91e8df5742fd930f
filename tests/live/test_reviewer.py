"""The live view in the real run page, worked with a real mouse and keyboard."""

import math
import re

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.fixtures.services import until
from tests.live.harness import hosting, middle_of

pytestmark = pytest.mark.asyncio(loop_scope="module")

PATIENCE_MS = 90_000


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser(chromium_path):
    async with async_playwright() as playwright, await playwright.chromium.launch(executable_path=chromium_path) as it:
        yield it


@pytest_asyncio.fixture(loop_scope="module")
async def page(browser):
    options = {"viewport": {"width": 1400, "height": 1200}, "permissions": ["clipboard-read", "clipboard-write"]}
    async with await browser.new_context(**options) as context:
        context.set_default_timeout(PATIENCE_MS)
        errors = []
        context.on("weberror", lambda event: errors.append(event.error))
        yield await context.new_page()
        assert errors == []


async def open_live(page, server, run_id):
    await page.goto(f"{server.url}/signin?next=/runs/{run_id}#key={server.key}")
    await page.get_by_role("tab", name="Live").click()
    await page.get_by_role("button", name="Open the live page").click()
    await page.locator(".live[data-state=live]").wait_for()


async def click(page, x, y):
    """Clicks a place on the remote page, given in its own pixels."""
    scale = await page.locator(".live-screen").evaluate("screen => screen.clientWidth / screen.width")
    await page.locator(".live-screen").click(position={"x": x * scale, "y": y * scale})


async def arrives_at(page, ending):
    await expect(page.locator(".live-address")).to_have_text(re.compile(f"{re.escape(ending)}$"), timeout=PATIENCE_MS)


async def copied_text(page):
    await page.evaluate("navigator.clipboard.writeText('')")
    await page.keyboard.press("Control+c")
    return await until(lambda: page.evaluate("navigator.clipboard.readText()"))


async def test_a_reviewer_fixes_the_forgotten_sort_and_sees_the_cheaper_flat(page, demo):
    async def first_house_is(wanted):
        wall = "screen => [...screen.getContext('2d').getImageData(226, 310, 1, 1).data].slice(0, 3)"
        return math.dist(await page.locator(".live-screen").evaluate(wall), bytes.fromhex(wanted)) < 30

    await open_live(page, demo, demo.runs["forgotten-sort"])
    await expect(page.locator("main")).not_to_contain_text("12 Mill Lane")
    await until(lambda: first_house_is("e58f73"))

    await click(page, 1100, 166)
    await page.get_by_role("listbox", name="Sort by").get_by_role("option", name="Lowest price").click()

    # The cheaper flat's house is blue, and its words can be selected and copied.
    await until(lambda: first_house_is("6f8fc9"))
    await page.keyboard.press("Control+a")
    assert re.search(r"12 Mill Lane\s+\$540 a month.*27 Orchard Row", await copied_text(page), re.S)


async def test_typing_pasting_scrolling_history_and_tabs(page, live):
    async with hosting(live):
        await open_live(page, live, live.run_id)
        await click(page, **middle_of("field"))
        await page.keyboard.type("Ar1x")
        await page.keyboard.press("Backspace")
        await page.keyboard.insert_text("é")
        await page.evaluate("navigator.clipboard.writeText('-pasted')")
        await page.keyboard.press("Control+v")
        await arrives_at(page, "#Ar1%C3%A9-pasted")

        await click(page, **middle_of("link"))
        await arrives_at(page, "/next")
        await page.get_by_role("button", name="Back", exact=True).click()
        await arrives_at(page, "-pasted")
        await expect(page.get_by_role("button", name="Back", exact=True)).to_be_disabled()
        await page.get_by_role("button", name="Forward").click()
        await arrives_at(page, "/next")
        await click(page, 600, 300)
        await page.keyboard.press("Alt+ArrowLeft")
        await arrives_at(page, "-pasted")

        await click(page, **middle_of("tab"))
        await arrives_at(page, "/tab")
        await page.get_by_role("button", name="Close tab").click()
        await arrives_at(page, "-pasted")

        await page.locator(".live-screen").hover()
        await page.mouse.wheel(0, 500)
        await arrives_at(page, "#scrolled-500")


async def test_the_keyboard_gets_in_works_a_dropdown_and_a_dialog_and_gets_out(page, live):
    async with hosting(live):
        await open_live(page, live, live.run_id)
        await page.get_by_role("button", name="Reload").focus()
        for key in ("Tab", "Enter", "Tab", "Tab", "Space"):
            await page.keyboard.press(key)
        menu = page.get_by_role("listbox", name="Order")
        await expect(menu.locator("option")).to_have_text(
            ["Newest", "Nearest", "Cheapest", "<b>Dearest"], timeout=PATIENCE_MS
        )
        for key in ("ArrowDown", "Enter"):
            await page.keyboard.press(key)
        await arrives_at(page, "#Cheapest")

        for key in ("Tab", "Tab", "Tab", "Tab", "Enter"):
            await page.keyboard.press(key)
        await expect(page.get_by_role("alertdialog")).to_contain_text("Your <b>town</b>?", timeout=PATIENCE_MS)
        await page.keyboard.press("End")
        await page.keyboard.type("shire\n")
        await arrives_at(page, "#Yorkshire")

        await expect(page.locator(".live-status")).to_contain_text("Press Escape to leave")
        for key in ("Escape", "Tab"):
            await page.keyboard.press(key)
        assert not await page.locator(".live").evaluate("view => view.matches(':focus-within')")


async def test_an_ended_view_says_why_and_starts_again(page, live, site):
    async with hosting(live):
        await open_live(page, live, live.run_id)
    await expect(page.locator(".live-status")).to_contain_text("The replayer is stopping", timeout=PATIENCE_MS)

    async with hosting(live):
        await page.get_by_role("button", name="Start again").click()
        await page.locator(".live[data-state=live]").wait_for()
        loads = site.paths.count("/")
        await page.get_by_role("button", name="Reload").click()

        async def is_loaded_again():
            return site.paths.count("/") > loads

        await until(is_loaded_again)
