"""Travels one route in one context, and says what it found at the end."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from hansel.contracts.snapshot import SnapshotStatus
from hansel.contracts.trajectory import Action
from hansel_replayer.browser.session import Session
from hansel_replayer.check.evidence import Outcome, Quote, check_quotes
from hansel_replayer.check.obstacles import obstacle
from hansel_replayer.check.reading import PageReading, read_page
from hansel_replayer.restore import banners
from hansel_replayer.restore.actor import Actor
from hansel_replayer.restore.descriptions import describe
from hansel_replayer.restore.navigation import Navigator
from hansel_replayer.restore.plan import Leg, Move, Route
from hansel_replayer.restore.restraint import Restraint
from hansel_replayer.restore.stops import ActionFailedError, BlockedError, RefusedError, StoppedError, UnreachableError
from hansel_replayer.restore.urls import same_page, without_secrets


@dataclass(frozen=True)
class Arrival:
    """Where a route ended."""

    stop: StoppedError | None = None
    reading: PageReading | None = None
    """None if no page of the site is showing."""
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    """What became of each snippet that could be checked."""

    @property
    def status(self) -> SnapshotStatus:
        return self.stop.status if self.stop else "restored"

    @property
    def found(self) -> int:
        return sum(outcome.drift == "same" for outcome in self.outcomes.values())

    @property
    def has_drifted(self) -> bool:
        return any(outcome.drift in ("changed", "gone") for outcome in self.outcomes.values())

    def remembering(self, earlier: "Arrival") -> "Arrival":
        """A long list may hold only the rows in view, so a snippet that has scrolled away is not gone."""
        kept = {
            name: replace(outcome, spans=())
            for name, outcome in earlier.outcomes.items()
            if outcome.drift == "same" and self.outcomes[name].drift == "gone"
        }
        return replace(self, outcomes=self.outcomes | kept)

    def stopped_by(self, stop: StoppedError) -> "Arrival":
        """In another state than the agent's, only a snippet that is there all the same says anything."""
        return Arrival(stop, self.reading, {name: o for name, o in self.outcomes.items() if o.drift == "same"})


class Journey:
    def __init__(self, session: Session, navigator: Navigator, restraint: Restraint, quotes: Sequence[Quote]) -> None:
        self._session = session
        self._navigator = navigator
        self._restraint = restraint
        self._quotes = quotes
        self._actor = Actor(session)
        self._passed: dict[str, Outcome] = {}
        self._withheld: RefusedError | None = None
        session.spared = [quote.plain for quote in quotes if quote.is_telling]

    async def travel(self, route: Route) -> Arrival:
        stop = None
        try:
            await self._navigator.open(route[0].url)
            for leg, following in zip(route, [*route[1:], None], strict=True):
                await self._walk(leg, following)
        except StoppedError as error:
            stop = error
        if stop and (isinstance(stop, UnreachableError) or not self._session.page.url.startswith("http")):
            return Arrival(stop)
        return await self._conclude(stop, route[-1].url)

    async def _walk(self, leg: Leg, following: Leg | None) -> None:
        for move in leg.moves:
            if following is None:
                await self._check_in_passing(move.step)
            try:
                await self._make(move, following.url if following and move is leg.moves[-1] else "")
            except StoppedError as error:
                error.action = describe(move.action)
                if not (move.may_fail and isinstance(error, ActionFailedError)):
                    raise
        if following:
            await self._cross(leg, following.url)

    async def _make(self, move: Move, leads_to: str) -> None:
        kind, value = move.action.type, move.action.value or ""
        if kind == "navigate":
            await self._navigator.open(without_secrets(value or leads_to or self._session.page.url))
        elif kind == "back":
            await self._navigator.back()
        elif kind == "switch_tab":
            await self._navigator.show_tab(value if "://" in value else leads_to or None)
        else:
            await self._work_page(move, leads_to)

    async def _work_page(self, move: Move, leads_to: str) -> None:
        await self._restraint.engage()
        document, withheld = self._session.document, len(self._restraint.withheld)
        await self._actor.perform(move, leads_to)
        if len(self._restraint.withheld) > withheld and not self._withheld:
            self._withheld = RefusedError(self._restraint.withheld[withheld], describe(move.action))
        if self._session.document is not document:
            await self._navigator.pay_for_load()
        self._navigator.check_loaded()

    async def _cross(self, leg: Leg, url: str) -> None:
        """Makes sure of being at `url`, where the moves of `leg` led the agent."""
        if leg.moves and leg.moves[-1].action.type == "type" and self._session.page.url != url:
            # Some agents' typing ends with an Enter that the log leaves out.
            await self._work_page(Move(leg.moves[-1].step, Action(type="press", value="Enter")), url)
        arrived = await self._navigator.show_tab(url)
        if self._withheld and not arrived:
            raise self._withheld
        # It may still be on the page just left, with only parameters or a fragment to tell the two apart.
        if not arrived or self._session.page.url == leg.url != url:
            await self._navigator.open(url)

    async def _check_in_passing(self, step: int) -> None:
        """Checks the snippets of steps up to `step` now, as the next action may take them off the page."""
        if due := [quote for quote in self._quotes if quote.step <= step and quote.id not in self._passed]:
            seen = await self._seek(due)
            self._passed |= {name: replace(outcome, spans=()) for name, outcome in seen.outcomes.items()}

    async def _conclude(self, stop: StoppedError | None, url: str) -> Arrival:
        awaited = [quote for quote in self._quotes if quote.id not in self._passed]
        # A control's label is on the page whether or not it is in force, so state is checked only in the right state.
        awaited = [quote for quote in awaited if stop is None or quote.kind == "fact"]
        seen = await self._seek(awaited, patient=stop is None)
        assert seen.reading
        earlier = check_quotes([quote for quote in self._quotes if quote.id in self._passed], seen.reading)
        passed = {
            name: now if now.drift == self._passed[name].drift else self._passed[name] for name, now in earlier.items()
        }
        drifts = {name: outcome.drift for name, outcome in (seen.outcomes | passed).items()}
        recognized = any(quote.is_telling and drifts.get(quote.id) == "same" for quote in self._quotes)
        if not recognized and not isinstance(stop, RefusedError):
            if wall := self._wall(seen.reading, url):
                return Arrival(wall, seen.reading if seen.reading.url.startswith("http") else None)
            if seen.has_drifted and not same_page(seen.reading.url, url) and "changed" not in drifts.values():
                stop = stop or ActionFailedError("the site now leads to another page")
        if seen.has_drifted or not self._quotes:
            stop = stop or self._withheld or self._cut_off()
        seen = seen.stopped_by(stop) if stop else seen
        return replace(seen, outcomes=seen.outcomes | passed)

    async def _seek(self, quotes: Sequence[Quote], patient: bool = True) -> Arrival:
        """Reads the page, and again as late content comes, until it shows `quotes` or has nothing more to give."""
        seen = await self._look(quotes)
        if patient and _lacks_something(seen):
            async for _ in self._session.chances():
                seen = (await self._look(quotes)).remembering(seen)
                if not _lacks_something(seen):
                    break
        return seen

    async def _look(self, quotes: Sequence[Quote]) -> Arrival:
        reading = await read_page(self._session)
        if reading.has_banner:
            await self._restraint.engage()
            await banners.dismiss_banners(self._session)
            reading = await read_page(self._session)
        return Arrival(None, reading, await asyncio.to_thread(check_quotes, quotes, reading))

    def _wall(self, reading: PageReading, url: str) -> StoppedError | None:
        try:
            self._navigator.check_loaded()
        except StoppedError as error:
            return error
        logged = "\n".join(quote.passage.page.text for quote in self._quotes)
        found = obstacle(self._session.status, reading, not same_page(reading.url, url), logged)
        if found is None:
            return None
        return BlockedError(found.reason) if found.status == "blocked" else UnreachableError(found.reason)

    def _cut_off(self) -> StoppedError | None:
        if self._session.guard.bytes_left > 0:
            return None
        return ActionFailedError("the page did not load in full within HANSEL_REPLAY_MAX_TRANSFER_MB")


def _lacks_something(seen: Arrival) -> bool:
    return seen.has_drifted or not (seen.reading and seen.reading.text)
