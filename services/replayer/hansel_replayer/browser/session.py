"""One browser context: its tabs and frames, and the knowledge of when its page is at rest."""

import asyncio
import base64
import math
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from playwright.async_api import BrowserContext, Error, Frame, Page, Request

from hansel_replayer.browser import library
from hansel_replayer.browser.guard import Guard
from hansel_replayer.browser.traffic import Traffic

_MAX_FRAMES = 25
_MAX_TABS = 8
_MAX_SCROLLS = 25
_POLL_SECONDS = 0.01
_LONGEST_NAP_SECONDS = 0.25


class Session:
    def __init__(self, context: BrowserContext, guard: Guard, patience: float, load_seconds: float) -> None:
        self.context = context
        self.guard = guard
        self.traffic = Traffic(context)
        self.patience = patience
        self.load_seconds = load_seconds
        """How long a site may take over a document."""
        self.page = context.pages[0]
        """The tab in front."""
        self.spared: list[str] = []
        """Words that make a box evidence, however much it looks like a banner."""
        self.lost = asyncio.Event()
        """Set when a tab crashes or the browser dies."""
        self.page.on("crash", lambda _: self.lost.set())
        context.on("close", lambda _: self.lost.set())
        context.on("page", self._on_tab)

    def release(self) -> None:
        """Stops collecting and counting, for a page that is handed to a person and may stay open for long."""
        self.traffic.stop()
        self.guard.bytes_left = math.inf

    @property
    def frames(self) -> list[Frame]:
        """The frames of the tab in front, the main one first. One that has not begun to load would never answer."""
        if self.page.is_closed() and self.context.pages:
            self.page = self.context.pages[-1]
        main = self.page.main_frame
        return [main, *(f for f in self.page.frames if f is not main and f.url and not f.is_detached())][:_MAX_FRAMES]

    @property
    def document(self) -> Request | None:
        """The last request for the document of the tab in front."""
        return self.traffic.documents.get(self.page.main_frame)

    @property
    def status(self) -> int:
        return self.traffic.statuses.get(self.document, 200) if self.document else 200

    async def answers(self) -> bool:
        """Whether the browser is still there, after this context has lain idle."""
        with suppress(Exception):  # Playwright raises a bare Exception once its driver has died.
            await asyncio.wait_for(self.context.cookies(), self.patience)
            return not self.lost.is_set()
        return False

    async def screenshot(self) -> bytes:
        """A JPEG of the viewport. Playwright's own would wait for fonts that may never come."""
        devtools = await self.context.new_cdp_session(self.page)
        picture = await devtools.send("Page.captureScreenshot", {"format": "jpeg", "quality": 80})
        return base64.b64decode(picture["data"])

    async def ask_frames(self, function: str, *arguments: object) -> dict[Frame, Any]:
        """The answers of all frames to one library call, without those that were leaving at that moment."""
        frames = self.frames
        answers = await asyncio.gather(*(library.call(f, function, *arguments) for f in frames), return_exceptions=True)
        for answer in answers:
            if isinstance(answer, BaseException) and not isinstance(answer, Error):
                raise answer
        return {f: answer for f, answer in zip(frames, answers, strict=True) if not isinstance(answer, Error)}

    async def settle(self) -> None:
        """Waits until requests, short timers and changes to the page have ended, or patience has."""
        started = time.monotonic()
        deadline = started + self.patience
        while (now := time.monotonic()) < deadline:
            if self.traffic.is_pending(self.document) and now < started + self.load_seconds:
                deadline = now + self.patience  # Patience is for the page, and begins once it has come.
            wait = _POLL_SECONDS if self.traffic.is_busy(self.patience) else await self._page_wait()
            if not wait and not self.traffic.is_busy(self.patience):
                return
            await asyncio.sleep(min(wait or _POLL_SECONDS, _LONGEST_NAP_SECONDS))

    async def settle_after_action(self) -> None:
        with suppress(Error):  # The action may have taken the document away.
            await library.call(self.page.main_frame, "nextFrames")
        await self.settle()

    async def chances(self) -> AsyncIterator[None]:
        """Yields whenever something that is missing may have appeared: late content, then more of an endless list.

        If the caller never stops early, the page is scrolled back to where it was.
        """
        async for _ in self._changes():
            yield
        length, deadline = None, time.monotonic() + 2 * self.patience
        for _ in range(_MAX_SCROLLS):
            previous, length = length, await self.ask_frames("scrollToEnds")
            if length == previous or not any(length.values()) or time.monotonic() > deadline:
                break
            await self.settle_after_action()
            yield
        await self.ask_frames("scrollBack")
        yield

    async def _changes(self) -> AsyncIterator[None]:
        deadline, seen = time.monotonic() + self.patience, None
        while time.monotonic() < deadline:
            states = (await self.ask_frames("activity", self.patience * 1000)).values()
            expecting = self.traffic.streaming or self.traffic.is_busy(self.load_seconds)
            if (versions := [state["version"] for state in states]) != seen:
                seen = versions
                yield
            elif not (expecting or any(state["alive"] or state["wait"] for state in states)):
                return
            await asyncio.sleep(0.1)

    async def _page_wait(self) -> float:
        states = await self.ask_frames("activity", self.patience * 1000)
        if self.page.main_frame not in states:
            return _POLL_SECONDS
        return float(max(state["wait"] for state in states.values())) / 1000

    async def _on_tab(self, page: Page) -> None:
        page.on("crash", lambda _: self.lost.set())
        if len(self.context.pages) > _MAX_TABS:
            with suppress(Error):
                await page.close()
