"""Travels one route in one context, and says what it found at the end."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from playwright.async_api import Error

from hansel.contracts.snapshot import SnapshotStatus
from hansel_replayer.browser.session import Session
from hansel_replayer.check.evidence import Outcome, Quote, check_quotes
from hansel_replayer.check.obstacles import obstacle
from hansel_replayer.check.reading import PageReading, read_page
from hansel_replayer.restore import banners, scrolling
from hansel_replayer.restore.actor import Actor
from hansel_replayer.restore.descriptions import describe
from hansel_replayer.restore.navigation import Navigator
from hansel_replayer.restore.plan import Leg, Move, Route, same_page, without_secrets
from hansel_replayer.restore.restraint import Restraint
from hansel_replayer.restore.stops import ActionFailedError, BlockedError, RefusedError, StoppedError, UnreachableError


@dataclass
class Arrival:
    """Where a route ended."""

    stop: StoppedError | None = None
    reading: PageReading | None = None
    """None if no page of the site is showing."""
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    """What became of each snippet that could be checked."""
    keeps_scroll: bool = False
    """The log gave the exact scroll position, so it is not changed to show a snippet."""

    @property
    def status(self) -> SnapshotStatus:
        return self.stop.status if self.stop else "restored"

    @property
    def found(self) -> int:
        return sum(outcome.drift == "same" for outcome in self.outcomes.values())


class Journey:
    def __init__(self, session: Session, navigator: Navigator, quotes: Sequence[Quote]) -> None:
        self._session = session
        self._navigator = navigator
        self._quotes = quotes
        self._actor = Actor(session)
        self.restraint = Restraint(session)
        self._passed: dict[str, Outcome] = {}
        self._withheld: RefusedError | None = None

    async def travel(self, route: Route) -> Arrival:
        stop = None
        try:
            await self._navigator.open(route[0].url)
            for leg, following in zip(route, [*route[1:], None], strict=True):
                await self._walk(leg, following)
        except StoppedError as error:
            stop = error
        if stop and not self._session.page.url.startswith("http"):
            return Arrival(stop)
        arrival = await self._look_around(stop, route[-1].url)
        arrival.keeps_scroll = any(
            m.action.type == "scroll" and scrolling.is_position(m.action.value) for m in route[-1].moves
        )
        return arrival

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
        action, session = move.action, self._session
        if action.type == "navigate":
            return await self._navigator.open(without_secrets(action.value or leads_to or session.page.url))
        if action.type == "back":
            return await self._navigator.back()
        if action.type == "switch_tab":
            await self._navigator.show_tab(action.value if "://" in (action.value or "") else leads_to or None)
            return None
        await self.restraint.engage()
        document, withheld = session.documents.get(session.page.main_frame), len(self.restraint.withheld)
        await self._actor.perform(move, leads_to)
        if len(self.restraint.withheld) > withheld and not self._withheld:
            self._withheld = RefusedError(self.restraint.withheld[withheld])
            self._withheld.action = describe(action)
        if session.documents.get(session.page.main_frame) is not document:
            await self._navigator.pay_for_load()
        return self._navigator.check_loaded()

    async def _cross(self, leg: Leg, url: str) -> None:
        """Makes sure of being at `url`, where the moves of `leg` led the agent."""
        kinds = [move.action.type for move in leg.moves]
        if kinds[-1:] == ["type"] and self._session.page.url != url:
            await self._actor.press("Enter")  # Some agents' typing ends with an Enter that the log leaves out.
        if self._withheld and not same_page(self._session.page.url, url):
            raise self._withheld
        arrived = await self._navigator.show_tab(url)
        # Still on the page just left, with only its parameters or fragment to tell the two apart.
        if not arrived or self._session.page.url == leg.url != url:
            await self._navigator.open(url)

    async def _check_in_passing(self, step: int) -> None:
        """Checks the snippets of steps up to `step` now, as the next action may take them off the page."""
        if due := [quote for quote in self._quotes if quote.step <= step and quote.id not in self._passed]:
            _, outcomes = await self._seek(due)
            self._passed |= {name: outcome.without_place() for name, outcome in outcomes.items()}

    async def _look_around(self, stop: StoppedError | None, url: str) -> Arrival:
        awaited = [quote for quote in self._quotes if quote.id not in self._passed]
        reading, outcomes = await self._seek(awaited, patient=stop is None)
        if reading.has_banner:
            await self.restraint.engage()
            await banners.dismiss_banners(self._session)
            reading, outcomes = await self._seek(awaited, patient=stop is None)
        missing = any(outcome.drift in ("changed", "gone") for outcome in outcomes.values())
        still_shown = check_quotes([quote for quote in self._quotes if quote.id in self._passed], reading)
        outcomes |= self._passed | {name: outcome for name, outcome in still_shown.items() if outcome.drift == "same"}
        if not any(outcome.drift == "same" and outcome.spans for outcome in outcomes.values()) or missing:
            seen = any(outcomes[quote.id].drift == "same" and quote.is_telling for quote in self._quotes)
            if not seen and not isinstance(stop, RefusedError) and (wall := await self._wall(reading, url)):
                return Arrival(wall, reading)
        if stop is None and (missing or not self._quotes):
            stop = self._withheld or self._cut_off()
        if stop:
            # In another state than the agent's, only a fact that is there all the same says anything.
            facts = {quote.id for quote in self._quotes if quote.kind == "fact"}
            outcomes = {n: o for n, o in outcomes.items() if n in self._passed or (o.drift == "same" and n in facts)}
        return Arrival(stop, reading, outcomes)

    async def _seek(self, quotes: Sequence[Quote], patient: bool = True) -> tuple[PageReading, dict[str, Outcome]]:
        """Reads the page, and again as late content comes, until it shows `quotes` or has nothing more to give."""
        reading = await read_page(self._session)
        outcomes = check_quotes(quotes, reading)

        def complete() -> bool:
            return bool(reading.text) and all(outcome.drift in ("same", "unchecked") for outcome in outcomes.values())

        if patient and not complete():
            await self.restraint.engage()
            async for _ in self._session.chances():
                await banners.dismiss_banners(self._session)
                reading = await read_page(self._session)
                outcomes = check_quotes(quotes, reading)
                if complete():
                    break
        return reading, outcomes

    async def _wall(self, reading: PageReading, url: str) -> StoppedError | None:
        try:
            self._navigator.check_loaded()
        except StoppedError as error:
            return error
        status = 200
        if request := self._session.documents.get(self._session.page.main_frame):
            with suppress(Error):
                status = response.status if (response := await request.response()) else status
        found = obstacle(status, reading, redirected=not same_page(reading.url, url))
        if found is None:
            return None
        return BlockedError(found.reason) if found.status == "blocked" else UnreachableError(found.reason)

    def _cut_off(self) -> StoppedError | None:
        if self._session.guard.bytes_left <= 0:
            return ActionFailedError(
                "the page is larger than HANSEL_REPLAY_MAX_TRANSFER_MB, so it did not load in full"
            )
        return None
