"""Makes a case's log by really browsing it, and judges a page without asking the replayer."""

import asyncio
from contextlib import suppress

from playwright.async_api import Browser, BrowserContext, Error, Locator, Page

from benchmarks.replay_cases import changes, controls, journeys, structures
from benchmarks.replay_cases.case import Case, Deed
from benchmarks.replay_cases.site import Site
from hansel.contracts.report import EngineInfo, Evidence, Report, ReportPage, Snippet
from hansel.contracts.trajectory import Step, Trajectory, group_pages

CASES = [*controls.CASES, *journeys.CASES, *structures.CASES, *changes.CASES]

_TEXT = """() => { const inner = (root) => [...root.querySelectorAll('*')].filter((e) => e.shadowRoot)
  .flatMap((e) => [...[...e.shadowRoot.children].map((child) => child.innerText), ...inner(e.shadowRoot)]);
  return [document.body?.innerText ?? '', ...inner(document)].join('\\n') }"""
_UNCOVERED = """(e) => { const box = e.getBoundingClientRect();
  return e.contains(e.getRootNode().elementFromPoint(box.x + Math.min(box.width / 2, 20), box.y + box.height / 2)) }"""


async def new_context(browser: Browser, scripts: bool = True) -> BrowserContext:
    return await browser.new_context(viewport={"width": 1280, "height": 800}, java_script_enabled=scripts)


async def record(browser: Browser, site: Site, case: Case) -> tuple[Trajectory, Report]:
    """Browses `site` as it was on the day of the run, and quotes the case's snippets from the last step."""
    site.today = False
    async with await new_context(browser) as context:
        await (await context.new_page()).goto(site.url)
        steps = []
        for deed in case.deeds:
            steps.append(await _observe(context.pages[-1], case))
            steps[-1].actions = [deed.logged]
            await _perform(context.pages[-1], deed)
            await asyncio.sleep(0.25)
        for _ in range(200):
            last = await _observe(context.pages[-1], case)
            if all(quote in (last.text or "") for quote in case.snippets):
                break
            await asyncio.sleep(0.1)
    site.today = True
    trajectory = Trajectory(steps=[*steps, last])
    return trajectory, report_quoting(trajectory, list(case.snippets))


def report_quoting(trajectory: Trajectory, quotes: list[str]) -> Report:
    """A report whose one evidence page is the last, with `quotes` from its last step as `s0`, `s1` and so on."""
    step, pages = len(trajectory.steps) - 1, group_pages(trajectory.steps)
    starts = [(trajectory.steps[step].text or "").index(quote) for quote in quotes]
    snippets = [
        Snippet(id=f"s{n}", kind="fact", step=step, source="text", start=start, end=start + len(quote), text=quote)
        for n, (start, quote) in enumerate(zip(starts, quotes, strict=True))
    ]
    return Report(
        verdict="supported",
        risk=0,
        engine=EngineInfo(name="given", version="1"),
        pages=[ReportPage(**page.model_dump(), dropped=None if page is pages[-1] else "navigation") for page in pages],
        evidence=[Evidence(page=pages[-1].index, title="", description="", snippets=snippets)],
    )


async def page_text(page: Page) -> str:
    return "\n".join([await frame.evaluate(_TEXT) for frame in page.frames])


async def shows(page: Page, proof: str, *, in_view: bool = True) -> bool:
    """Whether `proof` is on `page` with nothing over it. Unless it must be `in_view`, it is scrolled to first."""
    for frame in page.frames:
        if await (element := frame.locator(proof).first).is_visible():
            if not in_view:
                await element.evaluate("(e) => e.scrollIntoView({block: 'center'})")
            box = await element.bounding_box()
            return box is not None and 0 <= box["y"] < 800 and await element.evaluate(_UNCOVERED)
    return False


async def copy_shows(browser: Browser, html: bytes, proof: str) -> bool:
    """Whether a frozen copy, opened with no script and no network, shows `proof` without being touched."""
    async with await new_context(browser, scripts=False) as context:
        await context.set_offline(True)
        page = await context.new_page()
        await page.set_content(html.decode())
        await page.screenshot(type="jpeg", quality=1)  # The first frame that is drawn sets the scroll position.
        return await shows(page, proof)


async def _observe(page: Page, case: Case) -> Step:
    await page.wait_for_load_state()
    text = ""
    with suppress(Error):
        text = await page_text(page)
    for right, wrong in case.misread.items():
        text = text.replace(right, wrong)
    return Step(url=page.url, text=text)


async def _perform(page: Page, deed: Deed) -> None:
    kind, value = deed.logged.type, deed.logged.value or ""
    if kind == "back":
        await page.go_back()
    elif kind == "scroll" and not deed.selector:
        await page.evaluate("scrollBy(0, innerHeight)")
    else:
        element = await _anywhere(page, deed.selector)
        if kind == "scroll":
            await element.evaluate(f"(e) => e.scrollTo({value})")
        elif kind == "type":
            await element.fill(value)
            await element.press("Shift")
        elif kind == "select":
            await element.select_option(label=value)
        else:
            await (element.press(value) if kind == "press" else element.click())


async def _anywhere(page: Page, selector: str) -> Locator:
    for frame in page.frames:
        if await frame.locator(selector).count():
            return frame.locator(selector).first
    return page.locator(selector).first
