"""The browser that the reviewer works: its tabs, its dialogs, and the input that goes to the tab in front."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import suppress
from importlib.resources import files
from typing import Any

from playwright.async_api import Dialog as PageDialog
from playwright.async_api import Error, Frame, Page
from pydantic import ValidationError

from hansel.contracts.base import storable
from hansel.contracts.live import MAX_TEXT_LENGTH, Button, Choice, Closed, Copied, Dialog, Input, Notice, Reply, View
from hansel_replayer.live.dropdowns import Dropdowns
from hansel_replayer.live.inputs import InputQueue, devtools_calls
from hansel_replayer.live.screen import Screen
from hansel_replayer.live.tab import Tab

_CURSORS = ("pointer", "text", "grab", "move", "crosshair", "not-allowed", "zoom-in", "zoom-out")
_HUNG_SECONDS = 20
_VIEW_INTERVAL_SECONDS = 0.05
_MAX_CHORES = 50
_SHOWN_LENGTH = 2_000


class Window:
    """Shows the newest tab, and returns to the one before when that closes."""

    def __init__(
        self, page: Page, screen: Screen, notify: Callable[[Notice], Awaitable[None]], end: Callable[[Closed], None]
    ) -> None:
        self._context = page.context
        self._pages = [*(other for other in page.context.pages if other is not page), page]
        self._screen = screen
        self._notify = notify
        self._end = end
        self._tabs: dict[Page, Tab] = {}
        self._front: Tab | None = None
        self._inputs = InputQueue()
        self._dropdowns = Dropdowns()
        self._dialogs: list[PageDialog] = []
        self._cursor = "default"
        self._changed = asyncio.Event()
        self._chores: set[asyncio.Task[None]] = set()

    async def run_until(self, ending: asyncio.Future[Closed]) -> None:
        loops = [asyncio.create_task(loop) for loop in (self._screen.stream(), self._keep_view(), self._pass_input())]
        try:
            awaited: list[asyncio.Future[Any]] = [ending, *loops]
            finished, _ = await asyncio.wait(awaited, return_when=asyncio.FIRST_COMPLETED)
            for each in finished:
                each.result()
        finally:
            # They may be inside a Playwright call, which is harmless only because the context is closed next.
            tasks = [*loops, *self._chores]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def accept(self, command: Input | Reply | Button) -> None:
        # An open dialog holds up the input that caused it, so its reply cannot wait in the same line.
        if isinstance(command, Reply):
            self._start_chore(self._reply(command))
        elif isinstance(command, Button):
            self._start_chore(self._press(command))
        elif not self._dialogs:
            self._inputs.put(command)

    async def _keep_view(self) -> None:
        """Sends the latest state at a bounded rate, however fast the page changes it."""
        await self._watch_context()
        sent = None
        while self._pages:
            self._changed.clear()
            with suppress(Error):  # The tab is closing or between documents, and will say so when that is over.
                if (view := await self._view(await self._bring_to_front(self._pages[-1]))) != sent:
                    await self._notify(sent := view)
            await asyncio.sleep(_VIEW_INTERVAL_SECONDS)
            await self._changed.wait()
        self._end(Closed(reason="failed", message="The page has closed, or its browser has stopped."))

    async def _watch_context(self) -> None:
        script = files(__package__).joinpath("page.js").read_text(encoding="utf-8")
        self._context.on("page", self._on_page)
        self._context.on("dialog", self._on_dialog)
        await self._context.expose_binding("hanselLive", self._on_report)
        await self._context.add_init_script(script)
        for page in self._pages:
            self._watch_page(page)
            for frame in page.frames:
                if frame.url:
                    self._start_chore(frame.evaluate(script))

    async def _bring_to_front(self, page: Page) -> Tab:
        if page not in self._tabs:
            self._tabs[page] = await Tab.attach(page, self._changed.set)
        if (tab := self._tabs[page]) is not self._front:
            await page.bring_to_front()
            await self._screen.show(tab.devtools)
            self._front = tab
        return tab

    async def _view(self, tab: Tab) -> View:
        history = await tab.history()
        return View(
            url=_shown(history[0]["url"]),
            can_go_back=-1 in history or len(self._pages) > 1,
            can_go_forward=1 in history,
            tabs=len(self._pages),
            loading=tab.loading,
            unreachable=tab.unreachable,
            cursor=self._cursor,
        )

    async def _pass_input(self) -> None:
        while True:
            delivery = asyncio.create_task(self._deliver(await self._inputs.get()))
            self._keep(delivery)
            while not (await asyncio.wait([delivery], timeout=_HUNG_SECONDS))[0]:
                if not self._dialogs:
                    self._end(Closed(reason="failed", message="The page has stopped responding."))

    async def _deliver(self, command: Input) -> None:
        with suppress(Error):  # The input may have taken its own page away.
            if isinstance(command, Choice):
                await self._dropdowns.choose(command.index)
            elif tab := self._front:
                self._dropdowns.expect()
                for method, parameters in devtools_calls(command):
                    await tab.devtools.send(method, parameters)

    async def _press(self, button: Button) -> None:
        if (tab := self._front) is None:
            return
        match button.type:
            case "back" if -1 in await tab.history():
                await tab.travel(-1)
            case "back" | "close_tab" if len(self._pages) > 1:
                await tab.page.close()
            case "forward":
                await tab.travel(1)
            case "reload":
                await tab.devtools.send("Page.reload")
            case "copy":
                await self._notify(Copied(text=storable((await tab.selection())[:MAX_TEXT_LENGTH])))

    async def _reply(self, reply: Reply) -> None:
        if self._dialogs:
            dialog = self._dialogs.pop(0)
            await self._ask()
            await (dialog.accept(reply.text) if reply.accept else dialog.dismiss())

    async def _ask(self) -> None:
        if self._dialogs:
            first = self._dialogs[0]
            await self._notify(
                Dialog(kind=first.type, message=_shown(first.message), default=_shown(first.default_value))
            )

    async def _open_menu(self, frame: Frame) -> None:
        with suppress(ValidationError, TypeError):  # The page can tamper with what describes its dropdown.
            if menu := await self._dropdowns.open(frame):
                await self._notify(menu)

    def _on_report(self, source: Mapping[str, Any], kind: object = None, value: object = None) -> None:
        if kind == "menu":
            self._start_chore(self._open_menu(source["frame"]))
        elif (cursor := str(value) if value in _CURSORS else "default") != self._cursor:
            self._cursor = cursor
            self._changed.set()

    def _on_dialog(self, dialog: PageDialog) -> None:
        if dialog.type == "beforeunload":
            self._start_chore(dialog.accept())
        else:
            self._dialogs.append(dialog)
            if len(self._dialogs) == 1:
                self._start_chore(self._ask())

    def _on_page(self, page: Page) -> None:
        self._pages.append(page)
        self._watch_page(page)
        self._changed.set()

    def _watch_page(self, page: Page) -> None:
        page.on("close", self._on_close)
        page.on("crash", lambda _: self._end(Closed(reason="failed", message="The page has crashed.")))

    def _on_close(self, page: Page) -> None:
        self._pages.remove(page)
        self._tabs.pop(page, None)
        self._changed.set()

    def _start_chore(self, work: Coroutine[Any, Any, object]) -> None:
        async def attempt() -> None:
            with suppress(Error):
                await work

        if len(self._chores) < _MAX_CHORES:
            self._keep(asyncio.create_task(attempt()))
        else:
            work.close()

    def _keep(self, task: asyncio.Task[None]) -> None:
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)


def _shown(text: str) -> str:
    return storable(text[:_SHOWN_LENGTH])
