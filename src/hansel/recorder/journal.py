"""Turns what happened in the browser, in order, into the steps of a trajectory."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from hansel.contracts.base import Contract
from hansel.contracts.trajectory import MASK, Action, Step


class Event(Contract):
    """Something done in a tab."""

    kind: Literal["action", "leaving", "arrived"]
    """A page says `leaving` when its own link, form or script asks for another, which then says `arrived`."""
    tab: int = 0
    url: str | None = None
    """The tab's address when it happened, if the event comes from its main frame."""
    action: Action | None = None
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
    for entry in _merge_typing(_without_consequences(entries)):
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
    return steps, secrets


def _without_consequences(entries: Sequence[Entry]) -> list[Entry]:
    """Keeps an arrival only where the agent asked for it, in its own tab. Replaying a click repeats what it caused."""
    kept: list[Entry] = []
    leaving: set[int] = set()
    for entry in entries:
        if isinstance(entry, Observation):
            kept.append(entry)
        elif entry.kind == "leaving":
            leaving.add(entry.tab)
        else:
            if entry.kind == "action" or (kept and kept[-1].tab == entry.tab and entry.tab not in leaving):
                kept.append(entry)
            # A download or a cancelled move says `leaving` too, and nothing arrives.
            leaving.discard(entry.tab)
    return kept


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
