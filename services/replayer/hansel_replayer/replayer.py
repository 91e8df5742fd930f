"""Replays a run's evidence pages in a warm, guarded browser."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Self

from playwright.async_api import BrowserContext, Page

from hansel.contracts.report import Report
from hansel.contracts.snapshot import Capture, Snapshot
from hansel.contracts.trajectory import Trajectory, group_pages
from hansel.settings import Settings
from hansel_replayer.restoration import Restoration
from hansel_replayer.workshop import Workshop

_PAGES_WITHOUT_EVIDENCE = 3


@dataclass(frozen=True)
class Restored:
    """A restored and highlighted page, still open."""

    page: Page
    context: BrowserContext
    snapshot: Snapshot


class Replayer:
    """Use as an async context manager. It may be shared by many jobs, and outlives a crash of its browser."""

    def __init__(self, settings: Settings) -> None:
        self._workshop = Workshop(settings)
        self.browser = self._workshop.browser
        self._slots = asyncio.Semaphore(settings.replay_concurrency)

    async def __aenter__(self) -> Self:
        await self._workshop.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._workshop.stop()

    async def replay(self, trajectory: Trajectory, report: Report) -> list[Capture]:
        """A capture of each page in `pages_to_replay`, in order.

        What a site does is in the captures. TransientError means that the browser failed, and a retry may help.
        """
        indexes = pages_to_replay(trajectory, report)
        limit = self._workshop.settings.replay_max_pages
        jobs = [self._capture(trajectory, report, index) for index in indexes[-limit:]]
        captures = [_left_out(report, index, limit) for index in indexes[:-limit]]
        for result in await asyncio.gather(*jobs, return_exceptions=True):
            if isinstance(result, BaseException):
                raise result
            captures.append(result)
        return captures

    @asynccontextmanager
    async def open(self, trajectory: Trajectory, report: Report, page_index: int) -> AsyncIterator[Restored]:
        """One page, for a person to carry on from. It has no deadline and no limit on actions; the guard stays."""
        async with Restoration(self._workshop, trajectory, report, page_index) as restoration:
            await restoration.restore()
            session = await restoration.hand_over()
            yield Restored(session.page, session.context, restoration.snapshot())

    async def _capture(self, trajectory: Trajectory, report: Report, index: int) -> Capture:
        async with self._slots, Restoration(self._workshop, trajectory, report, index) as restoration:
            await restoration.restore()
            return await restoration.freeze()


def pages_to_replay(trajectory: Trajectory, report: Report) -> list[int]:
    """The evidence pages or, where a log without page text has none, its last few distinct pages."""
    if report.evidence or (report.verdict != "unverifiable" and any(step.text for step in trajectory.steps)):
        return [evidence.page for evidence in report.evidence]
    last_visits = {
        page.url: page.index for page in group_pages(trajectory.steps) if (page.url or "").startswith("http")
    }
    return sorted(last_visits.values())[-_PAGES_WITHOUT_EVIDENCE:]


def _left_out(report: Report, index: int, limit: int) -> Capture:
    snippets = [snippet.id for evidence in report.evidence if evidence.page == index for snippet in evidence.snippets]
    reason = f"only the last {limit} evidence pages of a run are replayed (HANSEL_REPLAY_MAX_PAGES)"
    return Capture(Snapshot(page=index, status="refused", snippets=dict.fromkeys(snippets, "unchecked"), reason=reason))
