"""Reads state from what the agent chose, where a later observation shows that the choice took."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote_plus

from hansel.contracts.trajectory import MASK, Action
from hansel.markup import readable
from hansel_extractor.local.state.setting import Setting, kind_of
from hansel_extractor.local.text.words import content_words
from hansel_extractor.local.visits.quote import Quote
from hansel_extractor.local.visits.visit import Visit

_ELEMENT_START = re.compile(r"^<\w+ (?![\w-]+=)")


class Choice(NamedTuple):
    """Something that the agent typed, picked or pressed. It may have had no effect."""

    step: int
    label: str
    value: str
    is_typed: bool


def choices_on(visit: Visit) -> Iterator[Choice]:
    """What the agent tried to set on this page."""
    for number, step in visit.steps.items():
        for action in step.actions:
            if action.type in ("type", "search", "select") and action.value and MASK not in action.value:
                yield Choice(number, target_name(action), action.value[:300], is_typed=action.type != "select")
            elif action.type in ("click", "check") and (name := target_name(action)):
                yield Choice(number, "", name, is_typed=False)


def target_name(action: Action) -> str:
    """The words on the element that an action was aimed at."""
    if action.target is None:
        return ""
    words = action.target.name or readable(_ELEMENT_START.sub("", (action.target.description or "")[:600]))
    return " ".join(words.removesuffix("/>").split())[:200]


def effects_on(visit: Visit, before: Visit | None) -> Iterator[Setting]:
    """The choices made on the page before that this page's address echoes, under a key that says nothing itself."""
    if before is None:
        return
    echoes = {
        tuple(content_words(unquote_plus(each.value))): each
        for each in visit.address.parameters
        if each.is_readable and not kind_of(each.key) and each[:2] not in {old[:2] for old in before.address.parameters}
    }
    for choice in choices_on(before):
        stems = tuple(content_words(choice.value))
        if stems and (echo := echoes.pop(stems, None)):
            kind = kind_of(choice.label) or ("query" if choice.is_typed else "filter")
            yield Setting(kind, choice.label, echo.value, (Quote(visit.first_step, "url", echo.start, echo.end),))
