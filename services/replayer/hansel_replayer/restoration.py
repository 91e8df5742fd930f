"""Restores one evidence page: tries its routes, keeps the best, highlights it and freezes it."""

import asyncio
import hashlib
from collections.abc import Coroutine, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Self, TypeVar

from playwright.async_api import Error

from hansel.contracts.base import storable
from hansel.contracts.report import Report, Snippet
from hansel.contracts.snapshot import Capture, Snapshot
from hansel.contracts.trajectory import Trajectory, group_pages
from hansel.egress import EgressPolicy
from hansel.errors import BadInputError, TransientError
from hansel.markup import readable
from hansel.settings import Settings
from hansel_replayer.browser.guard import Guard
from hansel_replayer.browser.pacing import Pacer
from hansel_replayer.browser.session import Session
from hansel_replayer.browser.warm import WarmBrowser
from hansel_replayer.check.evidence import quote_of
from hansel_replayer.check.words import resemblance
from hansel_replayer.freeze.copying import copy_page
from hansel_replayer.freeze.highlighting import highlight, marks_for
from hansel_replayer.freeze.looks import snippet_looks
from hansel_replayer.restore import harm
from hansel_replayer.restore.descriptions import describe
from hansel_replayer.restore.journey import Arrival, Journey
from hansel_replayer.restore.navigation import Navigator, check_address
from hansel_replayer.restore.plan import Route, plan_page
from hansel_replayer.restore.stops import RefusedError, StoppedError, UnreachableError

T = TypeVar("T")

_MEGABYTE = 1_000_000
_CLOSE_RESEMBLANCE = 0.8
# The share of a page's time that all its routes may take. The rest is kept for freezing.
_TRAVEL_SHARE = 0.75


@dataclass(frozen=True)
class Workshop:
    """What all restorations share."""

    settings: Settings
    browser: WarmBrowser
    policy: EgressPolicy
    pacer: Pacer


@dataclass
class Attempt:
    """One route, tried in a context of its own that stays open until `close`."""

    session: Session
    journey: Journey
    opened: AsyncExitStack
    arrival: Arrival
    resemblance: float = 0

    @property
    def merit(self) -> tuple[int, int, float]:
        """A real page is better than a wall, and then the one with more of the evidence on it."""
        standing = {"restored": 2, "partial": 1, "refused": 1}.get(self.arrival.status, 0)
        return min(standing, 1), self.arrival.found, standing + round(self.resemblance, 1) * 2


class Restoration:
    """Use as an async context manager, which closes every context that it opened."""

    def __init__(self, workshop: Workshop, trajectory: Trajectory, report: Report, index: int) -> None:
        pages = group_pages(trajectory.steps)
        if not 0 <= index < len(pages):
            raise BadInputError(f"the run has no page {index}: it has {len(pages)}, counted from 0")
        self._workshop = workshop
        self._index = index
        self._snippets: Sequence[Snippet] = next((e.snippets for e in report.evidence if e.page == index), [])
        self._looks = snippet_looks(report)
        self._quotes = [quote_of(trajectory, snippet) for snippet in self._snippets]
        self._plan = plan_page(trajectory, pages, index, [s for s in self._snippets if s.step in pages[index].steps])
        self._logged_text = trajectory.steps[self._plan.step].text or ""
        self._opened = AsyncExitStack()
        self._arrival = Arrival()
        self._best: Attempt | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._opened.aclose()

    async def restore(self) -> None:
        """Leaves the best try open and highlighted. TransientError if the browser fails."""
        self._started = asyncio.get_running_loop().time()
        try:
            self._check_plan()
        except StoppedError as stop:
            self._arrival = Arrival(stop)
            return
        for route in self._plan.routes:
            attempt = await self._try(route)
            loser, self._best = (
                (self._best, attempt) if not self._best or attempt.merit > self._best.merit else (attempt, self._best)
            )
            if loser:
                await loser.opened.aclose()
            if self._is_final(attempt):
                break
        if best := self._best:
            self._arrival = self._explained(best.arrival)
            with suppress(TimeoutError):
                await self._in_time(best, self._highlight(best), share=1)

    async def freeze(self) -> Capture:
        best, reading = self._best, self._arrival.reading
        if best is None or reading is None:
            return Capture(self.snapshot())
        try:
            screenshot, html = await self._in_time(best, self._pictures(best.session), share=1)
        except TimeoutError:
            return Capture(self.snapshot(Arrival(self._too_slow())))
        snapshot = self.snapshot()
        snapshot.screenshot_sha256, snapshot.html_sha256 = (
            hashlib.sha256(b).hexdigest() if b else None for b in (screenshot, html)
        )
        if html is None and snapshot.reason is None:
            snapshot.reason = "there is no frozen copy: the page cannot be copied within HANSEL_REPLAY_MAX_COPY_MB"
        return Capture(snapshot, html, screenshot, reading.text if snapshot.status in ("restored", "partial") else None)

    async def hand_over(self) -> Session:
        """The restored page, for a person to use: only the egress guard stays. A blank one if nothing was restored."""
        attempt = self._best if self._best and not self._best.session.page.is_closed() else await self._open()
        await self._in_time(attempt, attempt.journey.restraint.release(), share=2)
        attempt.session.release()
        return attempt.session

    def snapshot(self, arrival: Arrival | None = None) -> Snapshot:
        arrival = arrival or self._arrival
        outcomes, stop = arrival.outcomes, arrival.stop
        return Snapshot(
            page=self._index,
            status=arrival.status,
            snippets={s.id: outcomes[s.id].drift if s.id in outcomes else "unchecked" for s in self._snippets},
            changes={name: outcome.today for name, outcome in outcomes.items() if outcome.today},
            reason=storable(str(stop)) if stop else None,
            failed_action=stop.action if stop else None,
            url=storable(arrival.reading.url) if arrival.reading else None,
            taken_at=datetime.now(UTC),
        )

    def _check_plan(self) -> None:
        if not self._plan.routes:
            raise UnreachableError("the log gives no address for this page")
        check_address(self._workshop.policy, self._plan.routes[0][-1].url)
        # After a sign-in the page is still worth opening: it may be public, or else it shows its login.
        if self._plan.barrier and self._plan.barrier[1] not in (harm.SIGNS_IN, harm.TYPES_SECRET):
            raise self._barrier()

    def _barrier(self) -> RefusedError:
        assert self._plan.barrier
        move, reason = self._plan.barrier
        stop = RefusedError(f"the page came from an action that is not repeated: {reason}")
        stop.action = describe(move.action)
        return stop

    def _explained(self, arrival: Arrival) -> Arrival:
        """Evidence that is missing because replay did not sign in has not changed."""
        if self._plan.barrier and not arrival.stop and arrival.found < len(self._quotes):
            same = {name: outcome for name, outcome in arrival.outcomes.items() if outcome.drift == "same"}
            return Arrival(self._barrier(), arrival.reading, same)
        return arrival

    async def _open(self) -> Attempt:
        workshop, settings = self._workshop, self._workshop.settings
        opened = await self._opened.enter_async_context(AsyncExitStack())
        guard = await opened.enter_async_context(Guard(workshop.policy, settings.replay_max_transfer_mb * _MEGABYTE))
        context = await workshop.browser.new_context(guard)
        opened.push_async_callback(workshop.browser.close_context, context)
        session = Session(context, guard, settings.replay_patience)
        navigator = Navigator(session, workshop.policy, workshop.pacer, load_seconds=settings.replay_timeout / 3)
        return Attempt(session, Journey(session, navigator, self._quotes), opened, Arrival())

    async def _try(self, route: Route) -> Attempt:
        attempt = await self._open()
        try:
            attempt.arrival = await self._in_time(attempt, attempt.journey.travel(route), _TRAVEL_SHARE)
        except TimeoutError:
            attempt.arrival = Arrival(self._too_slow())
        if attempt.arrival.reading and len(self._plan.routes) > 1:
            attempt.resemblance = resemblance(readable(self._logged_text), attempt.arrival.reading.text)
        return attempt

    def _is_final(self, attempt: Attempt) -> bool:
        """Whether no other route could do better, or there is no time to see."""
        arrival = attempt.arrival
        whole = all(outcome.drift in ("same", "unchecked") for outcome in arrival.outcomes.values())
        good = arrival.status == "restored" and whole and attempt.resemblance >= _CLOSE_RESEMBLANCE
        return good or self._time_left(_TRAVEL_SHARE) < self._workshop.settings.replay_patience

    async def _highlight(self, attempt: Attempt) -> None:
        if reading := self._arrival.reading:
            marks = marks_for(self._arrival.outcomes, self._looks)
            self._looks = {mark.id: mark.look for mark in marks}
            await highlight(reading, marks, may_scroll=not attempt.arrival.keeps_scroll)

    async def _pictures(self, session: Session) -> tuple[bytes, bytes | None]:
        if any((await session.ask_frames("loadLazyImages")).values()):
            await session.settle_after_action()
        limit = self._workshop.settings.replay_max_copy_mb * _MEGABYTE
        return await asyncio.gather(session.screenshot(), copy_page(session, self._looks, limit))

    async def _in_time(self, attempt: Attempt, work: Coroutine[Any, Any, T], share: float) -> T:
        """The result of `work`, or TimeoutError once that `share` of the page's time is spent.

        A call to a hung page never returns and cannot safely be cancelled, so its context is closed under it first.
        """
        task = asyncio.create_task(work)
        try:
            if not (await asyncio.wait([task], timeout=max(self._time_left(share), 0)))[0]:
                raise TimeoutError
            return task.result()
        except Exception as error:
            if task.done() and (isinstance(error, Error) or not attempt.session.is_alive):
                raise TransientError(
                    f"the browser failed during the replay: {str(error).splitlines()[0][:200]}"
                ) from error
            raise
        finally:
            if not task.done():
                await attempt.opened.aclose()
                task.cancel()
                await asyncio.gather(task, return_exceptions=True)

    def _time_left(self, share: float) -> float:
        return self._started + share * self._workshop.settings.replay_timeout - asyncio.get_running_loop().time()

    def _too_slow(self) -> UnreachableError:
        seconds = self._workshop.settings.replay_timeout
        return UnreachableError(f"the page hung, or needs more than {seconds:g} seconds (HANSEL_REPLAY_TIMEOUT)")
