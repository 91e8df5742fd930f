import subprocess
import sys
from datetime import datetime, timedelta, timezone

from playwright.async_api import expect
from selectolax.lexbor import LexborHTMLParser

import hansel
from hansel.contracts.report import LaterClaim, LaterQuote, Usage
from hansel.contracts.snapshot import Capture, Snapshot
from hansel.contracts.trajectory import Trajectory
from hansel_api.standalone import AuditedRun, render_html
from tests.api.web.samples import capture_of, ferry_run, report_on
from tests.fixtures.web import serious_faults


def two_runs(folder):
    empty = Trajectory(task="Say nothing.", steps=[])
    runs = [
        AuditedRun(empty, report_on(empty, verdict="no_answer")),
        AuditedRun(*ferry_run(), [capture_of("<p>Today’s fares</p>", snippets={"s1": "gone", "s2": "unchecked"})]),
    ]
    (folder / "report.html").write_text(render_html(runs), "utf-8")
    return (folder / "report.html").as_uri()


async def test_one_file_holds_many_runs_and_loads_nothing(tab, tmp_path):
    address, requested = two_runs(tmp_path), []
    tab.on("request", lambda request: requested.append(request.url))
    await tab.goto(address)
    await expect(tab.locator(".row-link")).to_have_text(["Find the cheapest return with a bicycle.", "Say nothing."])
    assert await serious_faults(tab) == []

    await tab.keyboard.press("j")
    await tab.keyboard.press("Enter")
    await tab.get_by_role("link", name="A bicycle is $4.").click()
    await expect(tab.locator("mark.chosen.contradiction")).to_have_text("$6")
    await expect(tab.get_by_alt_text("The agent’s screenshot")).to_have_js_property("naturalWidth", 1)
    assert await serious_faults(tab) == []

    await tab.keyboard.press("ArrowLeft")
    await tab.keyboard.press("2")
    await expect(tab.frame_locator(".frozen iframe").get_by_text("Today’s fares")).to_be_visible()
    await expect(tab.locator(".changes del")).to_have_text("Adult return $24")

    await tab.keyboard.press("j")
    await expect(tab.get_by_role("heading", name="The agent gave no answer")).to_be_visible()
    await tab.go_back()
    await expect(tab.get_by_role("heading", name="A page contradicts this answer")).to_be_visible()
    assert [url for url in requested if not url.startswith("data:")] == [address]


async def test_it_can_be_read_where_scripts_are_off(tab, tmp_path):
    page = await tab.context.browser.new_page(java_script_enabled=False)

    await page.goto(two_runs(tmp_path))

    for words in ("Adult return $24", "$6"):
        await expect(page.locator(".logged mark", has_text=words)).to_be_visible()
    await expect(page.get_by_role("heading", name="The agent gave no answer")).to_be_visible()


def test_it_tells_later_evidence_a_dead_site_tokens_and_masking_for_what_they_are():
    trajectory, report = ferry_run()
    trajectory.started_at = datetime.min.replace(tzinfo=timezone(timedelta(hours=5)))
    report.later_evidence = [LaterClaim(text="A fare", status="supported", quotes=[LaterQuote(page=1, text="Now $24")])]
    report.usage, report.masking.secrets = Usage(input_tokens=1200, output_tokens=80), {"card_number": 2}
    dead = Snapshot(page=1, status="unreachable", reason="It did not answer.", snippets={"s1": "unchecked"})
    stopped = capture_of("<p>Bikes</p>", page=2, status="partial", failed_action="click Fares")

    page = LexborHTMLParser(render_html([AuditedRun(trajectory, report, [Capture(dead), stopped])]))

    text = " ".join(page.css_first("main").text().split())
    for words in (
        "The agent may never have seen these words",
        "Now $24",
        "It did not answer. This does not mean that the page has changed.",
        "Stopped at: click Fares",
        "1,200 in, 80 out",
        "2 secrets masked (card number: 2). Pictures are never masked",
    ):
        assert words in text
    assert "Gone" not in text


def test_it_needs_no_server_code():
    code = "import sys, hansel_api.standalone as s; s.render_html([]); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()

    assert "jinja2" in loaded
    assert {"fastapi", "starlette", "sqlalchemy", "nats", "playwright"}.isdisjoint(loaded)


def test_every_snippet_of_the_real_runs_is_marked_in_its_page(shared):
    for path in sorted((shared / "evidence-bench" / "runs").iterdir())[::3]:
        trajectory = Trajectory.model_validate_json(path.read_bytes())
        [report] = hansel.audit(path)

        page = LexborHTMLParser(render_html([AuditedRun(trajectory, report)]))

        marked = {name for mark in page.css("mark[data-snippets]") for name in mark.attributes["data-snippets"].split()}
        assert marked == {snippet.id for evidence in report.evidence for snippet in evidence.snippets}, path.name
