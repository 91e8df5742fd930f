"""Works out, from the log alone, the routes by which an evidence page might be reached again."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import unquote_plus, urlsplit, urlunsplit

from hansel.contracts.report import Snippet
from hansel.contracts.trajectory import MASK, Action, Page, Trajectory
from hansel_replayer.restore import harm
from hansel_replayer.restore.descriptions import wanted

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
class Plan:
    """How to restore one page."""

    routes: tuple[Route, ...]
    """The likeliest first. Each ends on the evidence page."""
    step: int
    """The step whose state is to be restored."""
    barrier: tuple[Move, str] | None = None
    """The action that led to the page and must not be repeated, and why not."""


def plan_page(trajectory: Trajectory, pages: Sequence[Page], index: int, snippets: Sequence[Snippet]) -> Plan:
    """The plan for `pages[index]`. It has no routes if the log gives the page no address."""
    page = pages[index]
    step = max((snippet.step for snippet in snippets), default=page.steps[-1])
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
    hidden = next((start for start, leg in enumerate(earlier) if _hides_state(leg, last.url)), None)
    if hidden is not None:
        routes = [(*earlier[hidden:], last), (*earlier, last), direct]
    else:
        worked = any(move.action.type != "navigate" for leg in earlier for move in leg.moves)
        routes = [direct, (*earlier[-1:], last), (*earlier, last)] if worked else [direct]
    distinct = [route for number, route in enumerate(routes) if route not in routes[:number]]
    return Plan(tuple(distinct), step, barrier)


def without_secrets(url: str) -> str:
    """`url` without credentials and masked parameters. An address that was logged without a scheme gets one."""
    url = url.strip()
    if re.match(r"[\w-]+(\.[\w-]+)+(:\d+)?(/|$)", url):
        url = f"https://{url}"
    try:
        parts = urlsplit(re.sub(r"(?<=://)[^/?#]*@", "", url, count=1))
    except ValueError:
        return url

    def unmasked(parameters: str) -> str:
        return "&".join(pair for pair in parameters.split("&") if MASK not in unquote_plus(pair))

    return urlunsplit(parts._replace(query=unmasked(parts.query), fragment=unmasked(parts.fragment)))


def host_of(url: str) -> str:
    try:
        return urlsplit(url).netloc.lower()
    except ValueError:
        return ""


def same_site(first: str, second: str) -> bool:
    one, other = (host_of(url).removeprefix("www.") for url in (first, second))
    return bool(one) and (one == other or one.endswith(f".{other}") or other.endswith(f".{one}"))


def same_page(first: str, second: str) -> bool:
    """Whether two addresses differ at most in their parameters, which often hold a session or a time."""
    return same_site(first, second) and urlsplit(first).path.rstrip("/") == urlsplit(second).path.rstrip("/")


def logged_harm(action: Action) -> str | None:
    """Why `action` must not be repeated, as far as the log alone tells. Today's element is judged again."""
    if action.type == "navigate":
        return harm.url_harm(action.value or "")
    if action.type in ("type", "select", "press") and MASK in (action.value or ""):
        return harm.TYPES_SECRET
    clues = wanted(action.target)
    if action.type == "click" and (clues.role or clues.tag) in ("button", "link", "a"):
        judge = harm.name_harm if "button" in (clues.role, clues.tag) else harm.link_harm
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


def _earlier_legs(trajectory: Trajectory, pages: Sequence[Page], url: str) -> tuple[list[Leg], tuple[Move, str] | None]:
    """The unbroken stretch of pages on this site before the evidence, back to the last one where harm was done."""
    legs: list[Leg] = []
    for page in reversed(pages):
        moves = _moves(trajectory, page.steps)
        if harmful := [(move, reason) for move in moves if (reason := logged_harm(move.action))]:
            left_since = any(move.action.type == "navigate" and move.step > harmful[-1][0].step for move in moves)
            return legs, None if left_since or any(leg.moves for leg in legs) else harmful[-1]
        if not page.url or not same_site(page.url, url):
            break
        legs.insert(0, Leg(without_secrets(page.url), moves))
    return legs, None


def _hides_state(leg: Leg, url: str) -> bool:
    """Whether something was chosen on `leg` that `url` does not show, and so may live in a post, cookie or script."""
    shown = re.sub(r"\W|_", "", unquote_plus(url).casefold())
    for action in (move.action for move in leg.moves):
        clues = wanted(action.target)
        if action.type in _CHOICES:
            chosen = action.value if action.type != "check" else "".join(clues.names[:1])
        elif action.type == "click" and "link" not in (clues.role, {"a": "link"}.get(clues.tag or "")):
            # A button that only sends what was chosen adds nothing to it.
            chosen = "" if any(move.action.type in _CHOICES for move in leg.moves) else "".join(clues.names[:1])
        else:
            continue
        if re.sub(r"\W|_", "", (chosen or "").casefold()) not in shown:
            return True
    return False
