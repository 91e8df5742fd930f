"""Turns what happened in the browser, in order, into the steps of a trajectory."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from hansel.contracts.base import Contract
from hansel.contracts.trajectory import MASK, Action, Step


class Event(Contract):
    """Something done in a tab."""

    kind: Literal["action", "request", "leaving", "went_back"]
    """A `request` loads a document. The page says `leaving` if a link, form or script is the cause, and `went_back`
    afterwards if Back was."""
    tab: int = 0
    url: str | None = None
    """The tab's address when it happened."""
    action: Action | None = None
    destination: str | None = None
    secret: bool = False
    """Whether the action typed a password or the like."""


@dataclass(frozen=True)
class Observation:
    """What a tab showed."""

    tab: int
    step: Step
    secrets: Sequence[str] = ()


Entry = Event | Observation


def build_steps(entries: Sequence[Entry]) -> tuple[list[Step], set[str]]:
    """The steps, and the secrets that they must be cleared of."""
    steps: list[Step] = []
    secrets: set[str] = set()
    tab = 0
    for entry in _merge_typing(_explain_requests(entries)):
        url = entry.step.url if isinstance(entry, Observation) else entry.url
        if entry.tab != tab and steps:
            steps[-1].actions.append(Action(type="switch_tab", value=url))
        tab = entry.tab
        if isinstance(entry, Observation):
            steps.append(entry.step.model_copy(deep=True))
            secrets.update(entry.secrets)
        elif action := entry.action:
            if entry.secret:
                secrets.add(action.value or "")
                action = action.model_copy(update={"value": MASK})
            if not steps or url not in (None, steps[-1].url):
                steps.append(Step(url=url))
            steps[-1].actions.append(action)
    return _without_blank_start(steps), secrets


def _explain_requests(entries: Sequence[Entry]) -> list[Entry]:
    """Turns each request into `navigate` or `back`, or drops it if a recorded action caused it."""
    kept: list[Entry] = []
    announced: Event | None = None
    requested: Event | None = None
    for entry in entries:
        previous, requested = requested, None
        if isinstance(entry, Observation) or entry.kind == "action":
            kept.append(entry)
        elif entry.kind == "request":
            if not _same_move(announced, entry):
                requested = entry
                kept.append(entry.model_copy(update={"action": Action(type="navigate", value=entry.destination)}))
            announced = None
        elif entry.kind == "went_back":
            if previous:
                kept[-1] = previous.model_copy(update={"action": Action(type="back")})
        # The page's word comes from another process than the request, so it can be the later of the two.
        elif _same_move(previous, entry):
            kept.pop()
        else:
            announced = entry
    return kept


def _same_move(one: Event | None, other: Event) -> bool:
    if one is None or one.tab != other.tab:
        return False
    return (one.destination or "").partition("#")[0] == (other.destination or "").partition("#")[0]


def _merge_typing(entries: Sequence[Entry]) -> list[Entry]:
    """A click into a field and each keystroke after it become one action with the final text."""
    kept: list[Entry] = []
    for entry in entries:
        if kept and _continues(kept[-1], entry):
            kept.pop()
        kept.append(entry)
    return kept


def _continues(earlier: Entry, later: Entry) -> bool:
    if not (isinstance(earlier, Event) and isinstance(later, Event) and earlier.action and later.action):
        return False
    # Clearing a password must not hide that it was typed.
    erases_secret = earlier.secret and not (later.action.value or "").startswith(earlier.action.value or "")
    return (
        later.action.type == "type"
        and earlier.action.type in ("click", "type")
        and (earlier.tab, earlier.action.target) == (later.tab, later.action.target)
        and not erases_secret
    )


def _without_blank_start(steps: list[Step]) -> list[Step]:
    """A new tab's empty page is no visit: the next step's address says where the agent went."""
    return steps[1:] if len(steps) > 1 and steps[0].url == "about:blank" and not steps[0].reasoning else steps
