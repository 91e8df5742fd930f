import ast
import base64
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from hansel import Recorder, audit
from hansel.contracts.trajectory import MASK, group_pages
from hansel.demo.sites.server import serve_sites
from hansel.errors import BadInputError

pytestmark = pytest.mark.asyncio(loop_scope="module")

SITE = "https://site.example"
PASSWORD = " ".join(["correct", "h&rse", "9~"])
MANUAL = Path(__file__).parents[3] / "docs" / "recorder.md"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser(chromium_path):
    async with async_playwright() as playwright, await playwright.chromium.launch(executable_path=chromium_path) as it:
        yield it


@pytest_asyncio.fixture(loop_scope="module")
async def serve(browser):
    """Gives a blank page. Its requests never reach a network: each is answered from the markup given for its path."""
    async with await browser.new_context() as context:

        async def start(home, **others):
            async def answer(route):
                name = re.match(r"https://[^/]+/(\w*)", route.request.url)[1]
                await route.fulfill(content_type="text/html", body=f"<!doctype html>{others.get(name, home)}")

            await context.route("**", answer)
            return await context.new_page()

        yield start


def done(recorder):
    return [
        (action.type, action.target and action.target.name, action.value)
        for step in recorder.trajectory.steps
        for action in step.actions
    ]


async def test_text_has_controls_frames_and_shadow_roots_but_nothing_hidden(serve):
    page = await serve(
        """<title>Kettles</title><h1>Steel <b>kettle</b></h1><p hidden>hidden</p><script>"code"</script>
        <p style="visibility: hidden">invisible</p><details><summary>More</summary>folded<p>away</p></details>
        <table><tr><th>Price<td>$30</table><img alt="Five stars" src="data:,">
        <label>Order <select><option>Newest<option selected>Cheapest</select></label>
        <label for=s>In stock</label><input id=s type=checkbox checked style="display: none">
        <input placeholder=Find value=kettle><input type=hidden value=token><button aria-pressed=true>Grid</button>
        <x-card><template shadowrootmode=open><p>Ships <slot></slot></p></template>today</x-card>
        <iframe src="https://other.example/reviews"></iframe><iframe hidden src=/advert></iframe>""",
        reviews="<p>Boils fast",
        advert="<p>Buy more",
    )
    async with Recorder(page) as recorder:
        await page.goto(SITE)
        await recorder.observe("Reading.", extracted="A kettle.")

    [step] = recorder.trajectory.steps
    assert (step.url, step.title, step.reasoning, step.extracted) == (f"{SITE}/", "Kettles", "Reading.", "A kettle.")
    assert step.text.splitlines() == [
        "Steel kettle",
        "More",
        "Price | $30",
        "Five stars",
        '- combobox "Order": Cheapest',
        '- checkbox "In stock" [checked]',
        '- textbox "Find": kettle',
        '- button "Grid" [pressed]',
        "Ships today",
        "Boils fast",
    ]
    assert base64.b64decode(step.screenshot.removeprefix("data:image/jpeg;base64,")).startswith(b"\xff\xd8")


async def test_each_thing_done_is_one_action(serve):
    page = await serve(
        """<form onsubmit="return false"><label>Town <input></label><button>Search</button></form>
        <label><input type=checkbox> Pets</label><select aria-label=Order><option>New<option value=p>Price</select>
        <button style="position: fixed; top: 200px; left: 0"><span>More</span></button><div style="height: 4000px">"""
    )
    await page.goto(SITE)
    async with Recorder(page, screenshots=False) as recorder:
        await page.get_by_label("Town").click()
        await page.keyboard.type("York")
        await page.keyboard.press("Enter")
        await page.get_by_text("Pets").click()
        await page.get_by_label("Order").select_option("p")
        await page.mouse.click(20, 210)
        await page.evaluate("scrollTo(0, 900)")
        await recorder.answer("None.")

    assert done(recorder) == [
        ("type", "Town", "York"),
        ("press", "Town", "Enter"),
        ("check", "Pets", "true"),
        ("select", "Order", "Price"),
        ("click", "More", None),
        ("scroll", None, "0,900"),
        ("answer", None, "None."),
    ]
    assert recorder.trajectory.answer == "None."
    assert not any(step.screenshot for step in recorder.trajectory.steps)


async def test_each_target_finds_its_element_again_by_name_and_by_selector(serve):
    page = await serve(
        """<button data-testid=go class=x1>Go</button><div><button id=ember4821><img alt=Next src=data:,></button></div>
        <span id=label>Close <i>menu</i></span><button aria-labelledby=label>×</button><input type=submit value=Apply>
        <x-box><template shadowrootmode=open><p><button>Inside</button></p></template></x-box>
        <iframe src=/inner></iframe>""",
        inner="<button>Framed</button>",
    )
    async with Recorder(page, screenshots=False) as recorder:
        await page.goto(SITE)
        buttons = [(frame, button) for frame in page.frames for button in await frame.get_by_role("button").all()]
        for _, button in buttons:
            await button.click()
        await recorder.observe()

    targets = [action.target for action in recorder.trajectory.steps[0].actions]
    assert [target.name for target in targets] == ["Go", "Next", "Close menu", "Apply", "Inside", "Framed"]
    assert not re.search("x1|ember", " ".join(target.selector for target in targets))
    for (frame, button), target in zip(buttons, targets, strict=True):
        by_name = frame.get_by_role(target.role, name=target.name, exact=True)
        assert await button.and_(by_name).and_(frame.locator(target.selector)).count() == 1
        assert await frame.locator(target.selector).count() == 1


async def test_moves_between_pages_and_tabs_are_told_apart(serve):
    page = await serve(
        """<a href=/one>One</a><a href=/two target=_blank>Two</a>
        <button onclick="history.pushState(0, '', '/view')">View</button>
        <button onclick="history.back()">Undo</button>"""
    )
    async with Recorder(page, screenshots=False) as recorder:
        await page.goto(SITE)
        await page.get_by_text("One").click()
        await recorder.observe()
        await page.go_back()
        await page.get_by_text("View").click()
        await page.go_back()
        await page.goto(f"{SITE}/typed")
        await page.get_by_text("Undo").click()
        await page.wait_for_url(f"{SITE}/")
        async with page.expect_popup() as popup:
            await page.get_by_text("Two").click()
        await recorder.observe(page=await popup.value)

    assert done(recorder) == [
        ("click", "One", None),
        ("back", None, None),
        ("click", "View", None),
        ("back", None, None),
        ("navigate", None, f"{SITE}/typed"),
        ("click", "Undo", None),
        ("click", "Two", None),
        ("switch_tab", None, f"{SITE}/two"),
    ]
    visited = [visit.url.removeprefix(SITE) for visit in group_pages(recorder.trajectory.steps)]
    assert visited == ["/", "/one", "/", "/view", "/typed", "/", "/two"]


@pytest.mark.parametrize("revealed", [False, True])
async def test_a_typed_password_is_nowhere_in_the_file(serve, tmp_path, revealed):
    page = await serve(
        """<form action=/in><input aria-label=Name name=n><input aria-label=Word name=w type=password>
        <button type=button onclick="w.type = 'text'">Show</button><button>Enter</button></form>""",
        **{"in": "<script>document.write('You sent ' + new URLSearchParams(location.search).get('w'))</script>"},
    )
    async with Recorder(page, task=f"Sign in with {PASSWORD}.", path=tmp_path / "run.json") as recorder:
        await page.goto(SITE)
        await page.get_by_label("Name").fill("walker")
        if revealed:
            await page.get_by_text("Show").click()
        await page.get_by_label("Word").press_sequentially(PASSWORD)
        await recorder.observe(f"I typed {PASSWORD}.")
        await page.get_by_text("Enter").click()
        await recorder.answer("Signed in.")

    written = json.loads((tmp_path / "run.json").read_text())
    pictures = [step.pop("screenshot", None) for step in written["steps"]]
    assert not re.search("correct|rse", json.dumps(written))
    assert {("type", "Name", "walker"), ("type", "Word", MASK)} < set(done(recorder))
    assert written["steps"][-1]["text"] == f"You sent {MASK}"
    assert written["steps"][-1]["url"] == f"{SITE}/in?n=walker&w={MASK}"
    assert any(pictures)


async def test_a_revealed_password_does_not_show_in_the_picture(serve):
    page = await serve("<input autocomplete=current-password>")
    async with Recorder(page) as recorder:
        await page.goto(SITE)
        for typed in (PASSWORD, PASSWORD.upper()):
            await page.locator("input").fill(typed)
            await recorder.observe()

    first, second = [step.screenshot for step in recorder.trajectory.steps if step.text]
    assert first
    assert first == second


async def test_a_failed_run_is_written_with_its_error(serve, tmp_path):
    page = await serve("<p>Half way<script>document.title = 'a\\ud800'</script>")

    async def fail():
        async with Recorder(page, path=tmp_path / "runs" / "failed.json") as recorder:
            await page.goto(SITE)
            await recorder.observe()
            await page.close()
            await recorder.observe()
            raise LookupError("no flat\nCall log: typed something")

    with pytest.raises(LookupError):
        await fail()
    seen, closed, failed = json.loads((tmp_path / "runs" / "failed.json").read_text())["steps"]
    assert seen["title"] == "a\ufffd"
    assert closed["error"].startswith("The page could not be read")
    assert failed["error"] == "LookupError: no flat"


async def test_a_page_that_misuses_the_binding_breaks_nothing(serve):
    page = await serve(
        """<p>Fine<script>const report = window[Object.keys(window).find((name) => name.startsWith("__hansel"))];
        window.sent = Promise.all([7, "{", "[]", '{"kind": "other"}'].map((junk) => report(junk)))</script>"""
    )
    async with Recorder(page, screenshots=False) as recorder:
        await page.goto(SITE)
        assert len(await page.evaluate("sent")) == 4
        await recorder.observe()
    assert [(step.text, step.actions) for step in recorder.trajectory.steps] == [("Fine", [])]


async def test_one_page_can_be_recorded_twice(serve):
    page = await serve("<button>A</button><button>B</button>")
    await page.goto(SITE)
    recorders = {name: Recorder(page, screenshots=False) for name in "AB"}
    for name, recorder in recorders.items():
        async with recorder:
            await page.get_by_text(name).click()
            await recorder.observe()
    assert [done(recorder) for recorder in recorders.values()] == [[("click", "A", None)], [("click", "B", None)]]


async def test_misuse_names_the_fix(serve):
    page = await serve("")
    with pytest.raises(BadInputError, match="needs a Playwright Page"):
        Recorder(page.context)
    with pytest.raises(BadInputError, match="async with"), Recorder(page):
        pass
    with pytest.raises(BadInputError, match="not running"):
        Recorder(page).observe()


@pytest.fixture
def examples():
    """The manual's examples, aimed at the sample flat search."""
    with serve_sites() as sites:
        yield re.findall(
            r"```python\n(.*?)```", MANUAL.read_text().replace("https://flats.example/", sites.url("flats")), re.S
        )


async def test_the_manuals_sync_example_gives_a_supported_run(examples, chromium_path, tmp_path):
    program = examples[0].replace("launch()", f"launch(executable_path={str(chromium_path)!r})")
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)  # noqa: ASYNC221

    [report] = audit(tmp_path / "run.json")
    assert (report.answer, report.verdict, report.findings) == ("12 Mill Lane, at $540 a month.", "supported", [])


async def test_the_manuals_async_example_runs(examples, browser):
    async with await browser.new_page() as page:
        names = {"page": page, "Recorder": Recorder}
        await eval(compile(examples[1], MANUAL, "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names)
    assert names["trajectory"].answer == "4 Chandlers Quay"
