"""One tab of a live view: where it is, and its history."""

from collections.abc import Callable
from typing import Any, Self

from playwright.async_api import CDPSession, Page


class Tab:
    def __init__(self, page: Page, devtools: CDPSession, frame_id: str, on_change: Callable[[], None]) -> None:
        self.page = page
        self.devtools = devtools
        self.loading = False
        self._frame_id = frame_id
        self._on_change = on_change
        devtools.on("Page.frameStartedLoading", lambda event: self._note(event, loading=True))
        devtools.on("Page.frameStoppedLoading", lambda event: self._note(event, loading=False))
        page.on("framenavigated", lambda _: on_change())

    @classmethod
    async def attach(cls, page: Page, on_change: Callable[[], None]) -> Self:
        devtools = await page.context.new_cdp_session(page)
        # A tab's main frame has the id of its target.
        target = await devtools.send("Target.getTargetInfo")
        tab = cls(page, devtools, target["targetInfo"]["targetId"], on_change)
        await devtools.send("Page.enable")
        return tab

    @property
    def unreachable(self) -> bool:
        return self.page.url.startswith("chrome-error:")

    async def history(self) -> dict[int, dict[str, Any]]:
        """The entries by their distance from the current one, without the blank page that the tab began with."""
        history = await self.devtools.send("Page.getNavigationHistory")
        entries = enumerate(history["entries"], -history["currentIndex"])
        return {distance: entry for distance, entry in entries if distance == 0 or entry["url"] != "about:blank"}

    async def travel(self, distance: int) -> None:
        if entry := (await self.history()).get(distance):
            await self.devtools.send("Page.navigateToHistoryEntry", {"entryId": entry["id"]})

    async def selection(self) -> str:
        """The selected text, in whichever frame has any."""
        for frame in self.page.frames:
            if frame.url and (text := await frame.evaluate("getSelection().toString()")):
                return str(text)
        return ""

    def _note(self, event: dict[str, Any], *, loading: bool) -> None:
        if event["frameId"] == self._frame_id:
            self.loading = loading
            self._on_change()
