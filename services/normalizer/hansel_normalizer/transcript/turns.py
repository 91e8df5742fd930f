"""Pairs each call with its reply, and finds the task among the prompts."""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from hansel_normalizer.loose import joined
from hansel_normalizer.transcript.events import CODE_TOOL, Call, Event, Prompt, Result, Said

# What scaffolds put before and after the task, the innermost first.
_TASK_FRAMES = (
    ("[BEGIN QUESTION]", "[END QUESTION]"),
    ("<user_request>", "</user_request>"),
    ('Your ultimate task is: """', '"""'),
    ("Your ultimate task is: ", ". If you achieved your ultimate task"),
    ("Now given a task: ", " Please interact with http"),
    ("\nOBJECTIVE: ", "\n"),
    ("New task:\n", None),
)
_LAST_PARAGRAPH = re.compile(r"\n\n(?:User|Question):\s+")


@dataclass
class Exchange:
    """A call and its reply. Either may be missing from the log."""

    call: Call | None
    result: Result | None = None


def pair(events: Iterable[Event]) -> list[Prompt | Said | Exchange]:
    turns: list[Prompt | Said | Exchange] = []
    by_id: dict[str, Exchange] = {}
    waiting: deque[Exchange] = deque()
    for event in events:
        if isinstance(event, Prompt) and waiting and waiting[-1].call and not waiting[-1].call.id:
            event = Result(event.text, screenshot=event.screenshot)
        if isinstance(event, Call):
            if not _restates(event, waiting):
                turns.append(exchange := Exchange(event))
                waiting.append(exchange)
                by_id[event.id or ""] = exchange
        elif isinstance(event, Result):
            turns += _deliver(event, by_id.pop(event.call_id, None) if event.call_id else None, waiting)
        else:
            waiting.clear()
            turns.append(event)
    return turns


def _restates(call: Call, waiting: deque[Exchange]) -> bool:
    """smolagents logs an agent's code twice: as it was written, and as the call that it became."""
    return bool(waiting and waiting[-1].call and waiting[-1].call.name == call.name == CODE_TOOL and not call.id)


def _deliver(result: Result, named: Exchange | None, waiting: deque[Exchange]) -> list[Exchange]:
    exchange = named or (waiting[0] if waiting else None)
    if exchange:
        exchange.result = result
    while waiting and waiting[0].result:
        waiting.popleft()
    return [] if exchange else [Exchange(None, result)]


def framed_task(prompt: str) -> str | None:
    """The task, where a scaffold has put it among instructions of its own."""
    for before, after in _TASK_FRAMES:
        if before in prompt:
            rest = prompt.partition(before)[2]
            return (rest.partition(after)[0] if after else rest).strip() or None
    *instructions, last = _LAST_PARAGRAPH.split(prompt)
    return last.strip() if instructions and "\n\n" not in last.strip() else None


def task_in(prompts: list[str], asks: list[str]) -> str | None:
    """The task that a scaffold marked in any of `prompts`; else all that the user asked."""
    return next(filter(None, map(framed_task, prompts)), None) or joined(*(ask.strip() for ask in asks))
