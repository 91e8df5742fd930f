"""Restores one evidence page: tries its routes, keeps the best, highlights it and freezes it."""

import hashlib
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self

from hansel.contracts.base import storable
from hansel.contracts.report import Report
from hansel.contracts.snapshot import Capture, Snapshot
from hansel.contracts.trajectory import Trajectory, group_pages
from hansel.errors import BadInputError
from hansel.markup import readable
from hansel_replayer.attempt import Attempt
from hansel_replayer.browser.session import Session
from hansel_replayer.check.evidence import quote_of
from hansel_replayer.check.words import resemblance
from hansel_replayer.freeze.copying import freeze_page
from hansel_replayer.freeze.highlighting import highlight, marks_for
from hansel_replayer.freeze.looks import Look, snippet_looks
from hansel_replayer.restore import deeds
from hansel_replayer.restore.descriptions import describe
from hansel_replayer.restore.journey import Arrival, Journey
from hansel_replayer.restore.navigation import check_address
from hansel_replayer.restore.plan import Route, plan_page
from hansel_replayer.restore.stops import StoppedError, UnreachableError
from hansel_replayer.workshop import MEGABYTE, Workshop

_CLOSE_RESEMBLANCE = 0.8
# The share of a page's time that all its routes may take. The rest is kept for freezing.
_TRAVEL_SHARE = 0.75


@dataclass(frozen=True)
class _Result:
    route: Route
    attempt: Attempt
    arrival: Arrival
    resemblance: float
    """How like the logged text the page is."""

    @property
    def merit(self) -> tuple[bool, int, float]:
        """A real page is better than a wall, and then the one with more of the evidence on it."""
        standing = {"restored": 2, "partial": 1, "refused": 1}.get(self.arrival.status, 0)
        return standing > 0, self.arrival.found, standing + 2 * round(self.resemblance, 1)

    @property
    def met_harm(self) -> bool:
        """Whether the action that leads to the page proved to be a deed, which opening its address might repeat."""
        stop, moves = self.arrival.stop, self.route[-2].moves if len(self.route) > 1 else ()
        is_deed = str(stop) in (deeds.BUYS, deeds.SENDS, deeds.DELETES)
        return stop is not None and is_deed and any(stop.action == describe(move.action) for move in moves[-1:])

    @property
    def is_convincing(self) -> bool:
        return not self.arrival.stop and not self.arrival.has_drifted and self.resemblance >= _CLOSE_RESEMBLANCE


class Restoration:
    """Use as an async context manager, which closes every context that it opened."""

    def __init__(self, workshop: Workshop, trajectory: Trajectory, report: Report, index: int) -> None:
        pages = group_pages(trajectory.steps)
        if not 0 <= index < len(pages):
            raise BadInputError(f"the run has no page {index}: it has {len(pages)}, counted from 0")
        snippets = [snippet for evidence in report.evidence if evidence.page == index for snippet in evidence.snippets]
        self._workshop, self._settings, self._index = workshop, workshop.settings, index
        self._quotes = [quote_of(trajectory, snippet) for snippet in snippets]
        self._plan = plan_page(trajectory, pages, index, snippets)
        self._logged_text = trajectory.steps[self._plan.step].text or ""
        self._looks = snippet_looks(report)
        self._drawn: dict[str, Look] = {}
        self._started = time.monotonic()
        self._opened = AsyncExitStack()
        self._arrival = Arrival()
        self._attempt: Attempt | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._opened.aclose()

    async def restore(self) -> None:
        """Leaves the best try open and highlighted. TransientError if the browser fails."""
        try:
            self._check_plan()
            best, self._arrival = await self._best_route()
            if reading := self._arrival.reading:
                marks = marks_for(self._arrival.outcomes, self._looks)
                self._drawn = {mark.id: mark.look for mark in marks}
                drawing = highlight(best.attempt.session, reading, marks, not self._plan.gives_scroll_position)
                await best.attempt.within(self._time_left(), drawing)
                self._attempt = best.attempt
        except StoppedError as stop:
            self._arrival = Arrival(stop)
        except TimeoutError:
            self._arrival = Arrival(self._too_slow())

    async def freeze(self) -> Capture:
        attempt, reading = self._attempt, self._arrival.reading
        if attempt is None or reading is None:
            return Capture(self.snapshot())
        freezing = freeze_page(attempt.session, self._drawn, self._settings.replay_max_copy_mb * MEGABYTE)
        try:
            screenshot, html = await attempt.within(self._time_left(), freezing)
        except TimeoutError:
            self._arrival = Arrival(self._too_slow())
            return Capture(self.snapshot())
        snapshot = self.snapshot()
        snapshot.screenshot_sha256 = hashlib.sha256(screenshot).hexdigest()
        snapshot.html_sha256 = hashlib.sha256(html).hexdigest() if html else None
        if html is None and snapshot.reason is None:
            snapshot.reason = "the page could not be copied, or not within HANSEL_REPLAY_MAX_COPY_MB"
        return Capture(snapshot, html, screenshot, reading.text if snapshot.status in ("restored", "partial") else None)

    async def hand_over(self) -> Session:
        """The restored page, for a person to use: only the egress guard stays. A blank one if nothing was restored."""
        attempt = self._attempt or await self._new_attempt()
        await attempt.within(self._settings.replay_timeout, attempt.restraint.release())
        attempt.session.release()
        return attempt.session

    def snapshot(self) -> Snapshot:
        arrival = self._arrival
        outcomes, stop = arrival.outcomes, arrival.stop
        return Snapshot(
            page=self._index,
            status=arrival.status,
            snippets={q.id: outcomes[q.id].drift if q.id in outcomes else "unchecked" for q in self._quotes},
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
        if (barrier := self._plan.barrier) and not barrier.is_sign_in:
            raise barrier.as_stop()

    async def _best_route(self) -> tuple[_Result, Arrival]:
        results: list[_Result] = []
        for route in self._plan.routes:
            results.append(await self._travel(route))
            best = max(results, key=lambda result: result.merit)
            for result in results:
                if result is not best:
                    await result.attempt.close()
            if (
                best.is_convincing
                or results[-1].met_harm
                or self._time_left(_TRAVEL_SHARE) < self._settings.replay_patience
            ):
                break
        return best, self._explained(best, results)

    def _explained(self, best: _Result, results: list[_Result]) -> Arrival:
        """Evidence that may be missing only because the way to it could not be repeated is not called changed."""
        arrival = best.arrival
        if arrival.stop or not arrival.has_drifted:
            return arrival
        if self._plan.barrier:
            return arrival.stopped_by(self._plan.barrier.as_stop())
        # A shorter route is trusted over a failed one if it was the likeliest and shows some trace of the evidence.
        trusted = best is results[0] and any(outcome.drift != "gone" for outcome in arrival.outcomes.values())
        failures = (r.arrival.stop for r in results if r.arrival.stop and len(r.route) > len(best.route))
        failure = None if trusted or best.resemblance >= _CLOSE_RESEMBLANCE else next(failures, None)
        return arrival.stopped_by(failure) if failure else arrival

    async def _travel(self, route: Route) -> _Result:
        attempt = await self._new_attempt()
        journey = Journey(attempt.session, attempt.navigator, attempt.restraint, self._quotes)
        try:
            arrival = await attempt.within(self._time_left(_TRAVEL_SHARE), journey.travel(route))
        except TimeoutError:
            arrival = Arrival(self._too_slow())
        has_choice = len(self._plan.routes) > 1
        likeness = (
            resemblance(readable(self._logged_text), arrival.reading.text) if has_choice and arrival.reading else 0
        )
        return _Result(route, attempt, arrival, likeness)

    async def _new_attempt(self) -> Attempt:
        attempt = await self._workshop.take()
        self._opened.push_async_callback(attempt.close)
        return attempt

    def _time_left(self, share: float = 1) -> float:
        return self._started + share * self._settings.replay_timeout - time.monotonic()

    def _too_slow(self) -> UnreachableError:
        seconds = self._settings.replay_timeout
        return UnreachableError(f"the page hung, or needs more than {seconds:g} seconds (HANSEL_REPLAY_TIMEOUT)")
