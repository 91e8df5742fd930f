"""Works out, from the log alone, the routes by which an evidence page might be reached again."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import unquote_plus

from hansel.contracts.report import Snippet
from hansel.contracts.trajectory import MASK, Action, Page, Trajectory
from hansel_replayer.restore import deeds, harm
from hansel_replayer.restore.banners import answers_banner
from hansel_replayer.restore.descriptions import describe, wanted
from hansel_replayer.restore.scrolling import is_position
from hansel_replayer.restore.stops import RefusedError
from hansel_replayer.restore.urls import same_site, without_secrets

MAX_EARLIER_PAGES = 6
_INERT = ("wait", "extract", "answer", "other", "search")
_CHOICES = ("type", "select", "check")


@dataclass(frozen=True)
class Move:
    """A logged action, with what is known of the moment before it."""

    step: int
    action: Action
    logged_text: str | None = None
    may_fail: bool = False
    """It went wrong for the agent too."""


@dataclass(frozen=True)
class Leg:
    """One page on a route, and what to do there."""

    url: str
    moves: tuple[Move, ...]


Route = tuple[Leg, ...]


@dataclass(frozen=True)
class Barrier:
    """The action that led to a page and must not be repeated."""

    action: Action
    reason: str

    @property
    def is_sign_in(self) -> bool:
        return self.reason in (deeds.SIGNS_IN, harm.TYPES_SECRET)

    def as_stop(self) -> RefusedError:
        return RefusedError(f"the page came from an action that is not repeated: {self.reason}", describe(self.action))


@dataclass(frozen=True)
class Plan:
    """How to restore one page."""

    routes: tuple[Route, ...]
    """The likeliest first. Each ends on the evidence page."""
    step: int
    """The step whose state is to be restored."""
    barrier: Barrier | None = None

    @property
    def gives_scroll_position(self) -> bool:
        """Whether the log says exactly where the page was scrolled to, so that it should stay there."""
        return any(move.action.type == "scroll" and is_position(move.action.value) for move in self.routes[0][-1].moves)


def plan_page(trajectory: Trajectory, pages: Sequence[Page], index: int, snippets: Sequence[Snippet]) -> Plan:
    """The plan for `pages[index]`. It has no routes if the log gives the page no address."""
    page = pages[index]
    step = max((snippet.step for snippet in snippets if snippet.step in page.steps), default=page.steps[-1])
    moves = _moves(trajectory, [number for number in page.steps if number < step])
    if any(snippet.step == step and snippet.source == "extracted" for snippet in snippets):
        moves += _moves_before_extract(trajectory, step)
    url = page.url or next((m.action.value for m in reversed(moves) if m.action.type == "navigate"), None)
    if not url:
        return Plan((), step)
    if not page.url:
        moves = moves[max(i for i, move in enumerate(moves) if move.action.type == "navigate") + 1 :]
    last = Leg(without_secrets(url), moves)
    earlier, barrier = _earlier_legs(trajectory, pages[max(index - MAX_EARLIER_PAGES, 0) : index], last.url)
    direct: Route = (last,)
    hidden = next((i for i, leg in enumerate(earlier) if _hides_state(leg, [*earlier[i + 1 :], last])), None)
    if hidden is not None:
        routes = [(*earlier[hidden:], last), (*earlier, last), direct]
    else:
        worked = any(move.action.type != "navigate" for leg in earlier for move in leg.moves)
        routes = [direct, (*earlier[-1:], last), (*earlier, last)] if worked else [direct]
    distinct = [route for number, route in enumerate(routes) if route not in routes[:number]]
    return Plan(tuple(distinct), step, barrier)


def logged_harm(action: Action) -> str | None:
    """Why `action` must not be repeated, as far as the log alone tells. Today's element is judged again."""
    if action.type == "navigate":
        return deeds.url_harm(action.value or "")
    if MASK in (action.value or ""):
        return harm.TYPES_SECRET
    clues = wanted(action.target)
    if action.type == "click" and clues.role not in harm.CHOOSING_ROLES:
        judge = deeds.name_harm if "button" in (clues.role, clues.tag) else deeds.link_harm
        return next(filter(None, map(judge, clues.names)), None)
    return None


def _moves(trajectory: Trajectory, numbers: Sequence[int]) -> tuple[Move, ...]:
    return tuple(
        Move(number, action, step.text, may_fail=bool(step.error))
        for number in numbers
        for step in [trajectory.steps[number]]
        for action in step.actions
        if action.type not in _INERT or (action.type == "search" and action.target)
    )


def _moves_before_extract(trajectory: Trajectory, number: int) -> tuple[Move, ...]:
    """A model's extract describes the page as it was when the extract was asked for, in the middle of its step."""
    actions = trajectory.steps[number].actions
    before = actions[: max((i for i, action in enumerate(actions) if action.type == "extract"), default=0)]
    return tuple(move for move in _moves(trajectory, [number]) if any(move.action is action for action in before))


def _earlier_legs(trajectory: Trajectory, pages: Sequence[Page], url: str) -> tuple[list[Leg], Barrier | None]:
    """The unbroken stretch of pages on this site before the evidence, back to the last one where harm was done."""
    legs: list[Leg] = []
    for page in reversed(pages):
        moves = _moves(trajectory, page.steps)
        harms = [(i, reason) for i, move in enumerate(moves) if (reason := logged_harm(move.action))]
        if harms:
            place, reason = harms[-1]
            since = [*moves[place + 1 :], *(move for leg in legs for move in leg.moves)]
            moved_on = any(move.action.type in ("navigate", "back") for move in since) or any(leg.moves for leg in legs)
            return legs, None if moved_on else Barrier(moves[place].action, reason)
        if not page.url or not same_site(page.url, url):
            break
        legs.insert(0, Leg(without_secrets(page.url), moves))
    return legs, None


def _hides_state(leg: Leg, later: Sequence[Leg]) -> bool:
    """Whether something was chosen on `leg` that no later address shows, and so lives in a post, cookie or script."""
    shown = _letters(" ".join(unquote_plus(following.url) for following in later))
    has_choices = any(move.action.type in _CHOICES for move in leg.moves)
    for action in (move.action for move in leg.moves):
        clues = wanted(action.target)
        # A button that only sends what was chosen adds nothing to it.
        is_button = action.type == "click" and not has_choices and clues.role != "link" and clues.tag != "a"
        if action.type in ("type", "select"):
            chosen = action.value or ""
        elif action.type == "check" or (is_button and not answers_banner(clues)):
            chosen = "".join(clues.names[:1]) or "unnamed"
        else:
            continue
        if _letters(chosen) not in shown:
            return True
    return False


def _letters(text: str) -> str:
    return re.sub(r"\W|_", "", text.casefold())
