import asyncio
import hashlib
import os
import signal
import time

import psutil
import pytest

from benchmarks.replay_cases.case import page
from benchmarks.replay_cases.running import report_quoting
from benchmarks.replay_cases.site import Reply, Site, redirect
from hansel.contracts.report import Snippet
from hansel.contracts.trajectory import Step, Trajectory
from hansel.errors import BadInputError, MisconfiguredError, TransientError
from hansel_replayer.replayer import Replayer, pages_to_replay
from tests.replayer.sites import act, replay, run_of, uses_shared_browser

pytestmark = uses_shared_browser

ANSWER = page("Answers", "<p>The answer is here")


async def test_a_capture_holds_the_bytes_that_its_hashes_name(shared_replayer, site):
    site.pages["/"] = ANSWER
    capture = await replay(shared_replayer, site.url)
    assert (capture.snapshot.status, capture.snapshot.snippets) == ("restored", {"s0": "same"})
    assert capture.snapshot.html_sha256 == hashlib.sha256(capture.html).hexdigest()
    assert capture.snapshot.screenshot_sha256 == hashlib.sha256(capture.screenshot).hexdigest()
    assert capture.screenshot.startswith(b"\xff\xd8")
    assert capture.text == "Answers\nThe answer is here"


async def test_no_job_sees_the_cookies_of_another(shared_replayer, site):
    site.pages["/"] = Reply(ANSWER, headers={"Set-Cookie": "visit=1"})
    await replay(shared_replayer, site.url)
    await replay(shared_replayer, site.url)
    assert [asked.cookie for asked in site.requests] == ["", ""]


@pytest.mark.parametrize(
    ("body", "reason"),
    [("<button onclick='fetch(`/a`)'>Details</button>" * 2, "2 elements match"), ("<p>Nothing", "no element")],
)
async def test_it_stops_at_an_action_that_it_cannot_be_sure_of(shared_replayer, site, body, reason):
    site.pages["/"] = page("List", body)
    capture = await replay(shared_replayer, site.url, act("click", "Details", role="button", selector=":nth-child(2)"))
    snapshot = capture.snapshot
    assert (snapshot.status, snapshot.failed_action) == ("partial", 'click button "Details"')
    assert reason in snapshot.reason
    assert snapshot.snippets == {"s0": "unchecked"}
    assert capture.html
    assert [asked.path for asked in site.requests] == ["/"]


async def test_a_failed_way_in_is_not_reported_as_change(shared_replayer, site):
    site.pages |= {"/": page("Search", "<p>Closed"), "/results": page("Results", "<p>Enter a town first")}
    capture = await replay(shared_replayer, site.url, act("type", "Town", "Alder"), then=f"{site.url}/results")
    assert (capture.snapshot.status, capture.snapshot.snippets) == ("partial", {"s0": "unchecked"})
    assert capture.snapshot.failed_action == 'type "Town"'


async def test_a_snippet_is_checked_at_its_own_step(shared_replayer, site):
    site.pages["/"] = page(
        "Tabs", "<p>First tab words</p><button onclick='$(`p`).innerText = `Other things`'>Two</button>"
    )
    trajectory, report = run_of(site.url, act("click", "Two"), quotes=["Other things"])
    trajectory.steps[0].text = "First tab words"
    early = Snippet(id="early", kind="fact", step=0, source="text", start=0, end=15, text="First tab words")
    report.evidence[0].snippets.append(early)
    (capture,) = await shared_replayer.replay(trajectory, report)
    assert capture.snapshot.snippets == {"s0": "same", "early": "same"}


async def test_a_page_that_redirects_elsewhere_has_not_changed(shared_replayer, site):
    site.pages |= {"/item": redirect("/"), "/": page("Home", "<p>Welcome")}
    snapshot = (await replay(shared_replayer, f"{site.url}/item")).snapshot
    assert (snapshot.status, snapshot.snippets, snapshot.url) == ("partial", {"s0": "unchecked"}, f"{site.url}/")


async def test_a_log_without_text_gets_todays_text_of_its_last_pages(shared_replayer, site):
    site.pages |= {"/c": page("C", ""), "/d": page("D", ""), "/b": page("B", "")}
    trajectory = Trajectory(steps=[Step(url=f"{site.url}/{name}") for name in "abcdb"])
    report = report_quoting(trajectory, []).model_copy(update={"evidence": [], "verdict": "unverifiable"})
    captures = await shared_replayer.replay(trajectory, report)
    assert [(capture.snapshot.page, capture.text) for capture in captures] == [(2, "C"), (3, "D"), (4, "B")]


async def test_an_answer_that_rests_on_no_page_replays_none():
    trajectory, report = run_of("https://a.example/")
    assert pages_to_replay(trajectory, report.model_copy(update={"evidence": [], "verdict": "unsupported"})) == []


async def test_an_open_page_is_the_reviewers_to_use(shared_replayer, site):
    script = "const words = $('p').firstChild; window.change = () => words.data = 'Still mine'"
    site.pages["/"] = page("Shop", "<p>The answer is here</p><button>Sort</button>", script)
    async with shared_replayer.open(*run_of(site.url, act("click", "Sort")), 0) as restored:
        assert restored.snapshot.snippets == {"s0": "same"}
        assert await restored.page.evaluate("CSS.highlights.size") == 1
        await restored.page.evaluate("change(), fetch('/orders', {method: 'POST'})")
        assert await restored.page.inner_html("p") == "Still mine"
    assert restored.page.is_closed()
    assert site.requests[-1].method == "POST"


async def test_a_page_that_the_run_lacks_cannot_be_opened(shared_replayer, site):
    with pytest.raises(BadInputError, match="no page 7"):
        await shared_replayer.open(*run_of(site.url), 7).__aenter__()


async def test_limits_and_dead_sites_cost_only_their_page(replay_settings, site):
    with Site() as dead:
        pass
    limits = {"replay_timeout": 8, "replay_max_transfer_mb": 0.5, "replay_max_copy_mb": 0.05, "replay_concurrency": 3}
    site.pages |= {
        "/hung": page("Hung", "", "setTimeout(() => { for (;;); })"),
        "/silent": Reply(ANSWER, delay=10),
        "/huge": page("Huge", f"<!-- {'x' * 2_000_000} --><p>The answer is here"),
        "/long": ANSWER + "<p>word" * 5000,
        "/": ANSWER,
    }
    settings = replay_settings.model_copy(update=limits | {"replay_allow": [site.address, dead.address]})
    async with Replayer(settings) as replayer:
        hung, silent = await asyncio.gather(*(replay(replayer, site.url + path) for path in ("/hung", "/silent")))
        assert (hung.snapshot.status, silent.snapshot.status) == ("unreachable", "unreachable")
        assert "seconds" in hung.snapshot.reason
        settings.replay_timeout = 60
        assert "accepts no connection" in (await replay(replayer, dead.url)).snapshot.reason
        huge = await replay(replayer, f"{site.url}/huge")
        assert huge.snapshot.snippets == {"s0": "unchecked"}
        assert "HANSEL_REPLAY_MAX_TRANSFER_MB" in huge.snapshot.reason
        long = await replay(replayer, f"{site.url}/long")
        assert (long.html, long.snapshot.snippets) == (None, {"s0": "same"})
        assert (await replay(replayer, site.url)).snapshot.status == "restored"


async def test_only_so_many_pages_are_replayed_and_only_so_fast(replay_settings, site):
    times = []
    site.pages = {f"/{name}": lambda _: times.append(time.monotonic()) or ANSWER for name in "abc"}
    trajectory = Trajectory(steps=[Step(url=f"{site.url}/{name}") for name in "abc"])
    report = report_quoting(trajectory, []).model_copy(update={"evidence": []})
    async with Replayer(
        replay_settings.model_copy(update={"replay_max_pages": 2, "replay_host_rate": 0.5})
    ) as replayer:
        started = time.monotonic()
        captures = await replayer.replay(trajectory, report)
    assert [capture.snapshot.status for capture in captures] == ["refused", "restored", "restored"]
    assert len(times) == 2
    assert times[1] - started >= 2


def _driver_of(pid):
    return next(parent.pid for parent in psutil.Process(pid).parents() if "run-driver" in parent.cmdline())


@pytest.mark.parametrize("victim", [int, _driver_of], ids=["browser", "driver"])
async def test_a_killed_browser_costs_one_attempt(shared_replayer, site, victim):
    def kill(_):
        os.kill(victim(shared_replayer.browser.pid), signal.SIGKILL)
        return Reply(ANSWER, delay=0.5)

    site.pages |= {"/fatal": kill, "/": ANSWER}
    with pytest.raises(TransientError, match="browser"):
        await replay(shared_replayer, f"{site.url}/fatal")
    assert (await replay(shared_replayer, site.url)).snapshot.status == "restored"


async def test_a_browser_that_dies_between_jobs_costs_none(shared_replayer, site):
    site.pages["/"] = ANSWER
    os.kill(shared_replayer.browser.pid, signal.SIGKILL)
    assert (await replay(shared_replayer, site.url)).snapshot.status == "restored"


async def test_a_program_that_is_no_browser_is_named(replay_settings, tmp_path):
    program = tmp_path / "not-chromium"
    program.write_text("#!/bin/sh\nexit 1\n")
    program.chmod(0o755)
    with pytest.raises(MisconfiguredError, match="not-chromium does not start"):
        await Replayer(replay_settings.model_copy(update={"chromium": program})).__aenter__()
