import re
from datetime import UTC, datetime, timedelta

from playwright.async_api import expect
from selectolax.lexbor import LexborHTMLParser

from hansel.contracts.report import Finding
from hansel.contracts.trajectory import Agent, Step, Trajectory
from tests.api.web.samples import fail_audit, report_on, store
from tests.fixtures.web import add_key, open_signed_in


async def store_fleet(api, newest):
    """Three runs a day on two days, with one day between. Version 1 ran first, and was wrong twice."""
    verdicts = ["unsupported", "unsupported", "supported", "supported", "supported", "unverifiable"]
    for number, verdict in enumerate(verdicts):
        late = number >= 3
        run = Trajectory(
            task=f"Errand {number}",
            agent=Agent(name="scout", version="2" if late else "1"),
            started_at=newest - timedelta(days=0 if late else 2),
            steps=[Step(url=f"https://{'shop' if number else 'flats'}.example/")],
        )
        findings = [Finding(kind="sort", message="Unsorted.")] if number == 3 else []
        await store(api, run, report_on(run, verdict=verdict, findings=findings))


async def errands_behind(api, link):
    listed = LexborHTMLParser((await api.http.get(link.attributes["href"])).raise_for_status().text)
    return sorted(int(row.text().split()[-1]) for row in listed.css(".row-link"))


async def test_each_figure_on_the_quality_page_leads_to_the_runs_that_it_counts(api):
    await store_fleet(api, datetime.now(UTC))

    page = LexborHTMLParser((await api.http.get("/")).text)

    assert [tile.text() for tile in page.css(".tile-value")] == ["6", "33%", "67%", "0", "6", "–"]
    first, last = page.css("#unsupported-rate .chart-period")
    assert first.attributes["aria-label"].endswith("3 runs: 67% that day, 67% over 7 days")
    assert last.attributes["aria-label"].endswith("3 runs: 0% that day, 33% over 7 days")
    columns = [link.attributes["aria-label"].partition(": ")[2] for link in page.css("#verdicts .chart-period")]
    assert columns == ["2 unsupported, 1 found", "1 unverifiable, 1 found with doubts, 1 found"]
    for selector, expected in {
        "#unsupported-rate .chart-period": [[0, 1], [3, 4, 5]],
        "#verdicts .chart-period": [[0, 1, 2], [3, 4, 5]],
        "#agents-side-by-side .row-link": [[0, 1, 2], [3, 4, 5]],
        "#worst-sites .row-link": [[0], [1]],
        "#common-findings .row-link": [[3]],
    }.items():
        assert sorted([await errands_behind(api, link) for link in page.css(selector)]) == expected, selector


async def test_old_runs_are_charted_unless_a_period_is_chosen(api):
    await store_fleet(api, datetime(2024, 1, 1, tzinfo=UTC))

    async def periods(query):
        page = LexborHTMLParser((await api.http.get(f"/{query}")).raise_for_status().text)
        return [link.attributes["aria-label"].partition(":")[0] for link in page.css("#verdicts .chart-period")]

    assert await periods("") == ["Sat 30 Dec", "Mon 01 Jan"]
    assert await periods("?span=7d") == []
    assert await periods("?since=2023-12-31T23:30&until=2024-01-01T06:00&by=model") == ["01 Jan, 00"]
    await store_fleet(api, datetime(2024, 6, 15, tzinfo=UTC))
    assert await periods("?span=all&by=agent") == ["December 2023", "January 2024", "June 2024"]


async def test_operations_shows_a_failure_and_an_admin_retries_it(api, sign_in, tab):
    path = await store(api, Trajectory(task="Doomed", answer="Yes", steps=[]))
    await fail_audit(api, path, "The model's quota is spent.")
    await open_signed_in(tab, api, "/operations")
    await expect(tab.locator(".failures")).to_contain_text("The model's quota is spent.")

    reader = await sign_in(api, await add_key(api, "read"))
    assert "/retry" not in (await reader.get("/operations")).text
    assert (await reader.post(await tab.locator(".failures form").get_attribute("action"))).status_code == 403

    await tab.get_by_role("button", name="Retry").click()
    await expect(tab.get_by_text("Nothing has failed")).to_be_visible()
    await expect(tab.get_by_text("No extractor is running")).to_be_visible()

    await api.start("extractor")
    await expect(tab.locator("#throughput .chart-period")).to_have_accessible_name(re.compile(": 1 audited$"))
    await expect(tab.get_by_text("No extractor is running")).to_have_count(0)

    await tab.locator("#throughput .chart-period").click()
    await expect(tab.get_by_text("Audited before (UTC)")).to_be_visible()
    await expect(tab.get_by_role("link", name="Doomed")).to_be_visible()
    for span, count in {"audited_since": 1, "audited_until": 0}.items():
        assert len((await api.get("/v1/runs", **{span: "2020-01-01"}))["items"]) == count
        assert (await api.get("/v1/stats", **{span: "2020-01-01"}))["runs"] == count
