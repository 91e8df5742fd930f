"""Markup from a log or a snapshot stays text, or stays inert, and reaches no server."""

import asyncio

import pytest
from playwright.async_api import expect

from hansel.contracts.report import Claim, Evidence, Finding
from hansel.contracts.trajectory import Action, Agent, Step, Target, Trajectory
from hansel_api.standalone import AuditedRun, render_html
from tests.api.web.samples import capture_of, report_on, snippet, store, store_replay
from tests.fixtures.services import until
from tests.fixtures.web import open_signed_in


@pytest.fixture
async def trap():
    """A server of our own on loopback, which notes every request."""

    async def note(reader, writer):
        if line := await reader.readline():
            server.requests.append(line)
            writer.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(note, "127.0.0.1", 0) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        yield server


def hostile_run(trap):
    markup = (
        f"\"'></title></script><script>console.log('RAN')</script><embed src={trap.url}/e class=planted>{{{{7*7}}}}"
    )
    action = Action(type="click", target=Target(name=markup), value=markup)
    fields = dict.fromkeys(["title", "text", "extracted", "reasoning", "html", "error"], markup)
    steps = [Step(url="javascript:console.log('RAN')", screenshot=f"{trap.url}/shot", actions=[action], **fields)]
    agent = Agent(name=markup, version=markup, model=markup)
    trajectory = Trajectory(id=markup, task=markup, answer=markup, agent=agent, labels={markup: markup}, steps=steps)
    report = report_on(
        trajectory,
        [Evidence(page=0, title=markup, description=markup, snippets=[snippet(steps, markup, 0, markup)])],
        claims=[Claim(text=markup, status="contradicted", snippets=[markup], explanation=markup)],
        findings=[Finding(kind="sort", page=0, message=markup)],
        notes=[markup],
    )
    frozen = f"""<!doctype html><meta http-equiv=refresh content="0;{trap.url}/refresh">
        <link rel=stylesheet href={trap.url}/sheet><style>body {{ background: url({trap.url}/back) }}</style>
        <script>console.log('RAN')</script><img src={trap.url}/img onerror="console.log('RAN')">
        <iframe src={trap.url}/frame></iframe><form action={trap.url}/form><button>Send</button></form>
        <a href={trap.url}/top target=_top>Up</a> <a href={trap.url}/new target=_blank>Out</a>
        <a href={trap.url}/self>Away</a>"""
    changed = {"snippets": {markup: "changed"}, "changes": {markup: markup}, "reason": markup}
    return AuditedRun(trajectory, report, [capture_of(frozen, page=0, **changed)])


def watch(tab):
    ran = []
    tab.context.on("console", lambda message: message.text == "RAN" and ran.append(message.location))
    return ran


async def assert_nothing_was_planted(tab):
    assert await tab.locator(".planted, a[href^='javascript']").count() == 0
    await expect(tab.locator("main")).to_contain_text("<script>console.log('RAN')</script>")
    await expect(tab.locator("main")).to_contain_text("{{7*7}}")


async def use_every_part(tab):
    await expect(tab.locator(".logged mark")).to_contain_text("<script>")
    await tab.get_by_role("heading", name="The whole trajectory").click()
    await expect(tab.locator(".step")).to_be_visible()
    await assert_nothing_was_planted(tab)
    await tab.get_by_role("tab", name="Replayed").click()
    address = tab.url
    for name in ("Send", "Up", "Out", "Away"):
        await tab.frame_locator(".frozen iframe").get_by_text(name).press("Enter")
    await expect(tab.frame_locator(".frozen iframe").get_by_text("Away")).to_have_count(0)
    assert (tab.url, len(tab.context.pages)) == (address, 1)


async def test_the_snapshot_used_here_does_run_and_call_out_when_nothing_guards_it(tab, trap):
    ran = watch(tab)

    await tab.goto(trap.url)
    trap.requests.clear()
    await tab.evaluate("html => document.write(html)", hostile_run(trap).captures[0].html.decode())

    async def sprung():
        return ran and trap.requests

    assert await until(sprung)


async def test_nothing_runs_in_the_app(api, tab, trap):
    run, ran = hostile_run(trap), watch(tab)
    path = await store(api, run.trajectory, run.report)
    replay_id = await store_replay(api, path, *run.captures)
    remark = run.trajectory.task
    await api.http.post(f"/v1{path}/reviews", json={"decision": "rejected", "note": remark, "reviewer": remark[:100]})

    await open_signed_in(tab, api, path)
    await use_every_part(tab)
    for listing in ("/runs", "/evidence", "/"):
        await tab.goto(api.url + listing)
        await assert_nothing_was_planted(tab)
    await tab.goto(f"{api.url}/replays/{replay_id}/pages/0/html")
    await expect(tab.get_by_text("Away")).to_be_visible()

    assert (ran, trap.requests) == ([], [])


async def test_nothing_runs_in_the_standalone_report(tab, trap, tmp_path):
    file, ran = tmp_path / "report.html", watch(tab)
    file.write_text(render_html([hostile_run(trap)]), "utf-8")

    await tab.goto(file.as_uri())
    await use_every_part(tab)

    assert (ran, trap.requests) == ([], [])
