import json

from playwright.async_api import expect
from selectolax.lexbor import LexborHTMLParser

from hansel.contracts.trajectory import Trajectory
from tests.api.web.samples import ferry_run, report_on, store
from tests.fixtures.services import sample_run
from tests.fixtures.web import open_signed_in


async def test_filters_apply_as_they_are_typed_and_live_in_the_address(api, tab):
    await store(api, *ferry_run())
    for town in ("Eastmere", "Northwick"):
        run = Trajectory(task=f"Find the cheapest flat in {town}.", labels={"town": town, "team": "homes"}, steps=[])
        await store(api, run, report_on(run))
    await open_signed_in(tab, api, "/runs")
    rows = tab.locator(".row-link")
    await expect(rows).to_have_count(3)

    await tab.keyboard.press("/")
    await tab.keyboard.type("bicycle")
    await expect(rows).to_have_text(["Find the cheapest return with a bicycle."])
    await tab.get_by_label("Verdict").select_option("supported")
    await expect(tab.get_by_role("heading", name="No run matches")).to_be_visible()
    await expect(tab).to_have_url(f"{api.url}/runs?q=bicycle&verdict=supported")

    await tab.goto(f"{api.url}/runs?label=team%3Dhomes&label=town%3DEastmere&hold=false")
    await tab.get_by_label("Order").select_option("risk")
    await expect(tab).to_have_url(f"{api.url}/runs?sort=risk&label=team%3Dhomes&label=town%3DEastmere&hold=false")
    await expect(rows).to_have_count(1)
    await tab.get_by_role("link", name="Label: town=Eastmere").click()
    await expect(rows).to_have_count(2)

    await tab.get_by_text("Export").click()
    async with tab.expect_download() as download:
        await tab.get_by_role("link", name="as CSV").click()
    exported = (await (await download.value).path()).read_text("utf-8")
    assert ("Northwick" in exported, "bicycle" in exported) == (True, False)


async def test_a_long_list_goes_on_with_its_filters(api):
    for number in range(52):
        await store(api, Trajectory(task=f"Errand {number}" if number else "Another thing", steps=[]))

    first = LexborHTMLParser((await api.http.get("/runs?q=errand&sort=oldest")).text)
    second = LexborHTMLParser((await api.http.get(first.css_first(".list-pager a").attributes["href"])).text)

    tasks = [link.text() for page in (first, second) for link in page.css(".row-link")]
    assert tasks == [f"Errand {number}" for number in range(1, 52)]


async def test_dropped_logs_become_runs_and_a_bad_one_says_why(pipeline, tab):
    await open_signed_in(tab, pipeline, "/runs")
    await expect(tab.get_by_role("heading", name="No runs yet")).to_be_visible()
    files = {"two.json": json.dumps([sample_run("a"), sample_run("b")]), "notes.txt": "Buy milk", "empty.json": ""}
    dropped = await tab.evaluate_handle(
        """files => {
            const data = new DataTransfer();
            for (const [name, text] of Object.entries(files)) data.items.add(new File([text], name));
            return data;
        }""",
        files,
    )

    for event in ("dragover", "drop"):
        await tab.dispatch_event("main", event, {"dataTransfer": dropped})

    await expect(tab.locator(".upload-state")).to_have_text(["Show 2 runs", "No run found", "Failed"])
    await expect(tab.locator(".upload-faults")).to_contain_text(["", "notes.txt", "empty"])
    await expect(tab.locator(".runs .badge")).to_have_text(["Found on page"] * 2)
    await tab.get_by_role("link", name="Show 2 runs").click()
    await expect(tab.locator(".chips")).to_contain_text("Upload")
    await expect(tab.locator(".row-link")).to_have_count(2)
