"""Has the scripted agents browse the sample sites, through the public recorder."""

import asyncio
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from playwright.async_api import Browser, async_playwright

from hansel.contracts.trajectory import Trajectory
from hansel.demo.errands import Browsing
from hansel.demo.fleet import Job
from hansel.demo.sites.server import Sites
from hansel.recorder import Recorder

_AGENTS_AT_ONCE = 3


async def record(jobs: Sequence[Job], sites: Sites, chromium: Path) -> list[Trajectory]:
    """One trajectory for each job, in order."""
    turns = asyncio.Semaphore(_AGENTS_AT_ONCE)

    async def take_turn(browser: Browser, job: Job) -> Trajectory:
        async with turns:
            return await _browse(browser, job, sites)

    async with async_playwright() as playwright, await playwright.chromium.launch(executable_path=chromium) as browser:
        return await asyncio.gather(*(take_turn(browser, job) for job in jobs))


async def _browse(browser: Browser, job: Job, sites: Sites) -> Trajectory:
    agent = {"name": job.agent, "version": job.version, "model": "scripted"}
    async with await browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        page = await context.new_page()
        async with Recorder(page, task=job.errand.task, id=job.id, agent=agent, labels=job.labels) as recorder:
            answer = await job.errand.script(Browsing(page, sites, recorder.observe))
            await recorder.answer(answer, reasoning="I have seen enough to answer.")
    return recorder.trajectory.model_copy(update={"started_at": datetime.now(UTC) - job.age})
