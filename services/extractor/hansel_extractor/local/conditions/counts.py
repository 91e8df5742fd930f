"""Checks that the answer lists as many items as the task asks for."""

import re
from collections.abc import Iterator

from hansel_extractor.local.conditions.case import Case, Doubt
from hansel_extractor.local.conditions.measures import measure_of

_ASKS_FOR = re.compile(
    r"\b(?:find|list|name|give(?: me)?|identify|provide|show(?: me)?|top|first)(?: the| at least)? \Z"
)
_NUMBERED = re.compile(r"(?:^|\s)\**(\d{1,2})[.)]\**\s")
_BULLETED = re.compile(r"^[-*•] ", re.MULTILINE)


def check_count(case: Case) -> Iterator[Doubt]:
    """Only an answer laid out as a list can be counted."""
    task, answer = case.task, case.answer.raw
    numbers = {int(match[1]) for match in _NUMBERED.finditer(answer)}
    given = len(numbers) if 1 in numbers else len(_BULLETED.findall(answer))
    for value in task.values:
        is_count = measure_of(value, task) == "number" and _ASKS_FOR.search(
            task.folded, max(0, value.start - 25), value.start
        )
        if is_count and 0 < given < value.amount <= 50:
            yield Doubt("incomplete", None, f"The task asks for {value.amount:g} items, and the answer lists {given}.")
            return
