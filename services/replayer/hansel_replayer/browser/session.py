"""One browser context: its tabs, its traffic, and the knowledge of when its page is at rest."""

import asyncio
import base64
import math
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from playwright.async_api import BrowserContext, Error, Frame, Page, Request, Response

from hansel_replayer.browser import library
from hansel_replayer.browser.guard import Guard

_AWAITED = {"document", "stylesheet", "script", "xhr", "fetch", "image", "font"}
_KEPT = {"stylesheet", "image", "font", "other"}
_MAX_FRAMES = 25
_MAX_TABS = 8
_POLL_SECONDS = 0.02
_MAX_SCROLLS = 25


class Session:
    """Watches `context` from before its first request."""

    def __init__(self, context: BrowserContext, guard: Guard, patience: float) -> None:
        self.context = context
        self.guard = guard
        self.patience = patience
        self.page = context.pages[0]
        """The tab in front."""
        self.resources: dict[str, Response] = {}
        """The styles, images and fonts that were loaded, by the URL that was asked for."""
        self.documents: dict[Frame, Request] = {}
        """The last request for each frame's document."""
        self.crashed = False
        self._in_flight: dict[Request, float] = {}
        self._streaming = False
        self._watch_tab(self.page)
        context.on("page", self._on_tab)
        context.on("request", self._on_request)
        context.on("response", self._on_response)
        context.on("requestfinished", self._on_end)
        context.on("requestfailed", self._on_end)

    def release(self) -> None:
        """Stops collecting, for a page that is handed to a person and may stay open for long."""
        self.context.remove_listener("request", self._on_request)
        self.context.remove_listener("response", self._on_response)
        self.resources.clear()
        self.guard.bytes_left = math.inf

    @property
    def frames(self) -> list[Frame]:
        """The frames of the tab in front, the main one first. One that has not begun to load would never answer."""
        if self.page.is_closed() and self.context.pages:
            self.page = self.context.pages[-1]
        main = self.page.main_frame
        return [main, *(f for f in self.page.frames if f is not main and f.url and not f.is_detached())][:_MAX_FRAMES]

    @property
    def is_alive(self) -> bool:
        browser = self.context.browser
        return not self.crashed and bool(self.context.pages) and browser is not None and browser.is_connected()

    def has_finished(self, response: Response) -> bool:
        return response.request not in self._in_flight

    async def screenshot(self) -> bytes:
        """A JPEG of the viewport. Playwright's own would wait for fonts that may never come."""
        devtools = await self.context.new_cdp_session(self.page)
        return base64.b64decode(
            (await devtools.send("Page.captureScreenshot", {"format": "jpeg", "quality": 80}))["data"]
        )

    async def ask_frames(self, function: str, *arguments: object) -> dict[Frame, Any]:
        """The answers of all frames to one library call, without those that were leaving at that moment."""
        frames = self.frames
        answers = await asyncio.gather(*(library.call(f, function, *arguments) for f in frames), return_exceptions=True)
        if not self.is_alive:
            raise Error("the page has closed")
        return {f: answer for f, answer in zip(frames, answers, strict=True) if not isinstance(answer, BaseException)}

    async def settle(self) -> None:
        """Waits until requests, short timers and changes to the page have ended, or patience has."""
        deadline = time.monotonic() + self.patience
        while (left := deadline - time.monotonic()) > 0:
            wait = _POLL_SECONDS if self._is_loading() else await self._page_wait()
            if not wait and not self._is_loading():
                return
            await asyncio.sleep(min(wait or _POLL_SECONDS, left, 0.25))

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
        length = None
        for _ in range(_MAX_SCROLLS):
            previous, length = length, await self.ask_frames("scrollToEnds")
            if length == previous:
                break
            await self.settle_after_action()
            yield
        await self.ask_frames("scrollBack")

    async def _changes(self) -> AsyncIterator[None]:
        deadline, seen = time.monotonic() + self.patience, None
        while time.monotonic() < deadline:
            states = (await self.ask_frames("activity", self.patience * 1000)).values()
            if (versions := [state["version"] for state in states]) != seen:
                seen = versions
                yield
            elif not (self._streaming or self._in_flight or any(s["alive"] or s["wait"] for s in states)):
                return
            await asyncio.sleep(0.1)

    async def _page_wait(self) -> float:
        states = await self.ask_frames("activity", self.patience * 1000)
        if self.page.main_frame not in states:
            return _POLL_SECONDS
        return float(max(state["wait"] for state in states.values())) / 1000

    def _is_loading(self) -> bool:
        # A request that outlasts our patience is a long poll, and is not waited for again.
        oldest = time.monotonic() - self.patience
        return any(since > oldest for since in self._in_flight.values())

    async def _on_tab(self, page: Page) -> None:
        self._watch_tab(page)
        if len(self.context.pages) > _MAX_TABS:
            with suppress(Error):
                await page.close()

    def _watch_tab(self, page: Page) -> None:
        page.on("crash", lambda _: setattr(self, "crashed", True))
        page.on("websocket", lambda _: setattr(self, "_streaming", True))

    def _on_request(self, request: Request) -> None:
        self._streaming |= request.resource_type == "eventsource"
        if request.resource_type in _AWAITED:
            self._in_flight[request] = time.monotonic()
        if request.is_navigation_request():
            with suppress(Error):  # A new tab's first request comes before its frame.
                self.documents[request.frame] = request

    def _on_response(self, response: Response) -> None:
        request: Request | None = response.request
        if response.request.resource_type in _KEPT and response.ok:
            while request:
                self.resources[request.url] = response
                request = request.redirected_from

    def _on_end(self, request: Request) -> None:
        self._in_flight.pop(request, None)
