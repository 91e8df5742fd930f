"""The recorder: listens to a browser context, and looks at a tab when asked to."""

import contextlib
import json
import os
import uuid
from collections.abc import Awaitable, Coroutine, Mapping
from datetime import UTC, datetime
from pathlib import Path
from types import TracebackType
from typing import Any, Generic, Self, TypedDict, TypeVar, Unpack, cast, overload

from playwright import async_api, sync_api
from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page

from hansel.contracts.trajectory import Action, Agent, Step, Trajectory
from hansel.errors import BadInputError
from hansel.recorder import scripts
from hansel.recorder.flavours import finish, settled
from hansel.recorder.journal import Entry, Event, Observation, build_steps
from hansel.recorder.looking import evaluate, look_at
from hansel.recorder.scrubbing import scrub

Done = TypeVar("Done", None, Awaitable[None])


class _Options(TypedDict, total=False):
    task: str | None
    path: str | os.PathLike[str] | None
    id: str | None
    agent: Mapping[str, str] | None
    labels: Mapping[str, str] | None
    screenshots: bool


class Recorder(Generic[Done]):
    """Records a Playwright agent as a `hansel.trajectory/1`.

        with Recorder(page, task="Find the cheapest flat.", path="run.json") as recorder:
            page.goto("https://flats.example")
            recorder.observe("The list is not sorted yet.")
            recorder.answer("12 Mill Lane, at $540 a month.")

    Actions in any tab of the page's context are recorded by themselves. With an async page, use `async with`, and
    await `observe` and `answer`. The file at `path` is written when the block ends, even by an exception.
    """

    @overload
    def __init__(self: "Recorder[None]", page: sync_api.Page, **options: Unpack[_Options]) -> None: ...

    @overload
    def __init__(self: "Recorder[Awaitable[None]]", page: async_api.Page, **options: Unpack[_Options]) -> None: ...

    def __init__(
        self,
        page: sync_api.Page | async_api.Page,
        *,
        task: str | None = None,
        path: str | os.PathLike[str] | None = None,
        id: str | None = None,
        agent: Mapping[str, str] | None = None,
        labels: Mapping[str, str] | None = None,
        screenshots: bool = True,
    ) -> None:
        if not isinstance(page, sync_api.Page | async_api.Page):
            raise BadInputError(f"Recorder needs a Playwright Page, not {type(page).__name__}: pass context.new_page()")
        self._is_async = isinstance(page, async_api.Page)
        # The two APIs have the same names, so the async types describe both.
        self._page = cast(Page, page)
        self._path = None if path is None else Path(path)
        self._screenshots = screenshots
        self._run = Trajectory(
            id=id, task=task, agent=Agent.model_validate(dict(agent or {})), labels=dict(labels or {}), steps=[]
        )
        self._tabs: list[Page] = []
        self._entries: list[Entry] = []
        self._recording = False

    def observe(
        self,
        reasoning: str | None = None,
        *,
        extracted: str | None = None,
        page: sync_api.Page | async_api.Page | None = None,
    ) -> Done:
        """Starts a step with what the browser shows now. Call it whenever the agent looks at the page.

        `reasoning` is the agent's own words, and `extracted` what a model or tool wrote about the page. `page` is the
        tab to look at; the default is the one last acted in or looked at.
        """
        return self._perform(self._observe(cast(Page | None, page), reasoning, extracted))

    def answer(self, text: str, *, reasoning: str | None = None) -> Done:
        """Looks at the page a last time, and records the agent's answer."""
        return self._perform(self._answer(text, reasoning))

    @property
    def trajectory(self) -> Trajectory:
        """The run so far, with typed passwords masked wherever they appear."""
        steps, secrets = build_steps(self._entries)
        run = self._run.model_copy(update={"steps": steps})
        return Trajectory.model_validate(scrub(run.model_dump(exclude_none=True), secrets))

    def __enter__(self) -> Self:
        if self._is_async:
            raise BadInputError("this page is from Playwright's async API: use `async with Recorder(...)`")
        finish(self._start())
        return self

    async def __aenter__(self) -> Self:
        if not self._is_async:
            raise BadInputError("this page is from Playwright's sync API: use `with Recorder(...)`")
        await self._start()
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None) -> None:
        self._stop(error)

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self._stop(error)

    def _perform(self, work: Coroutine[Any, Any, object]) -> Done:
        if not self._recording:
            work.close()
            raise BadInputError("the recorder is not running: call this inside `with Recorder(...) as recorder:`")
        return cast(Done, work if self._is_async else finish(work))

    async def _start(self) -> None:
        context = self._page.context
        binding = f"__hansel_{uuid.uuid4().hex}"
        watcher = scripts.watcher(binding)
        self._run.started_at = datetime.now(UTC)
        self._tab_number(self._page)
        self._recording = True
        await settled(context.expose_binding(binding, self._on_report))
        await settled(context.add_init_script(watcher))
        for frame in [frame for page in context.pages for frame in page.frames if frame.url]:
            with contextlib.suppress(PlaywrightError):
                await evaluate(frame, f"() => {watcher}")

    def _stop(self, error: BaseException | None) -> None:
        self._recording = False
        if error:
            # Further lines are Playwright's call log, which quotes what it failed to type.
            summary = f"{type(error).__name__}: {error}".partition("\n")[0]
            self._entries.append(Observation(self._tab_number(self._page), Step(error=summary)))
        if self._path:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.write_text(self.trajectory.model_dump_json(exclude_none=True) + "\n", encoding="utf-8")

    def _tab_number(self, page: Page) -> int:
        if page not in self._tabs:
            self._tabs.append(page)
        return self._tabs.index(page)

    def _on_report(self, source: Mapping[str, Any], report: object = None) -> None:
        if not self._recording or not isinstance(report, str):
            return
        try:
            event = Event.model_validate(scrub(json.loads(report), ()))
        except (ValueError, RecursionError):  # The page's own scripts can call this too, with anything.
            return
        event.tab = self._tab_number(source["page"])
        self._entries.append(event)
        if event.kind == "action":
            self._page = source["page"]

    async def _answer(self, text: str, reasoning: str | None) -> None:
        step = await self._observe(None, reasoning, None)
        step.actions.append(Action(type="answer", value=text))
        self._run.answer = text

    async def _observe(self, page: Page | None, reasoning: str | None, extracted: str | None) -> Step:
        still_open = [tab for tab in self._tabs if not tab.is_closed()]
        page = self._page = page or (still_open[-1] if self._page.is_closed() and still_open else self._page)
        step, secrets = await look_at(page, screenshot=self._screenshots)
        step.reasoning, step.extracted = reasoning, extracted
        self._entries.append(Observation(self._tab_number(page), step, secrets))
        return step
