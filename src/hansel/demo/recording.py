"""Has the scripted agents browse the sample sites, through the public recorder."""

import asyncio
import threading
from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

from playwright.async_api import Browser, async_playwright

from hansel.contracts.trajectory import Trajectory
from hansel.demo.errands import Browsing
from hansel.demo.fleet import Job
from hansel.demo.sites.server import Sites
from hansel.recorder import Recorder

_AGENTS_AT_ONCE = 3


def record(jobs: Sequence[Job], sites: Sites, chromium: Path) -> list[Trajectory]:
    """One trajectory for each job, in order."""
    abandoned = threading.Event()
    # On a thread of its own, because Playwright swallows a KeyboardInterrupt that is raised inside its loop.
    with ThreadPoolExecutor(1) as thread:
        try:
            return thread.submit(asyncio.run, _record(jobs, sites, chromium, abandoned)).result()
        finally:
            abandoned.set()


async def _record(jobs: Sequence[Job], sites: Sites, chromium: Path, abandoned: threading.Event) -> list[Trajectory]:
    waiting = deque(jobs)
    runs: dict[str, Trajectory] = {}

    async def work(browser: Browser) -> None:
        while waiting and not abandoned.is_set():
            job = waiting.popleft()
            runs[job.id] = await _browse(browser, job, sites)

    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=chromium, handle_sigint=False) as browser,
    ):
        await asyncio.gather(*(work(browser) for _ in range(_AGENTS_AT_ONCE)))
    return [runs[job.id] for job in jobs if job.id in runs]


async def _browse(browser: Browser, job: Job, sites: Sites) -> Trajectory:
    agent = {"name": job.agent, "version": job.version, "model": "scripted"}
    async with await browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        page = await context.new_page()
        async with Recorder(page, task=job.errand.task, id=job.id, agent=agent, labels=job.labels) as recorder:
            answer = await job.errand.script(Browsing(page, sites, recorder.observe))
            await recorder.answer(answer, reasoning="I have seen enough to answer.")
    return recorder.trajectory.model_copy(update={"started_at": datetime.now(UTC) - job.age})
