"""Tells from the wording which arithmetic may lie behind a figure. Any at all would explain almost every figure."""

import re

from hansel_extractor.local.claims import Claim, Fact
from hansel_extractor.local.support.rules.arithmetic import Operation
from hansel_extractor.local.text.words import fold

_CUES: dict[Operation, re.Pattern[str]] = {
    "sum": re.compile(
        r"\b(?:total|sum|together|altogether|combined|overall|in all|comes? to|adds? up|plus|how much|including"
        r"|makes?\b)|[+=]"
    ),
    "difference": re.compile(
        r"\b(?:differen|sav(?:e|ing)|more|less|fewer|cheaper|dearer|over the|clear of|trail"
        r"|gap|apart|later|earlier|after|before|ago|aged?\b|old|by \W?\d|below|above|ahead|behind|margin"
        r"|adds?\b|beyond|separat|leads?\b|surplus|quicker|faster|slower|longer|shorter|higher|lower|lighter|heavier"
        r"|increase|decrease|gain|extra|off\b|discount|between|how long|how many years|until|nights|lasts?\b|takes)"
        r"|er than|[−=]"
    ),
    "product": re.compile(
        r"\b(?:total|in all|times|each|apiece|comes? to|makes?\b|how much|for \w{1,6} \w{2,12}s\b)|[×=]|\d ?[x*] ?\W?\d"
    ),
    "quotient": re.compile(r"\b(?:per|each|ratio|times|divided|density|a (?:night|day|month|person))\b|[÷=]|/[a-z]"),
    "mean": re.compile(r"\b(?:average|mean)\b"),
    "percentage": re.compile(r"%|\bper ?cent"),
}
_SHARE = re.compile(
    r"\b(?:of|off|share|percentage|change|growth|grew|r[io]se|fell|drop|up|down|sav|discount|increase|decrease)|er\b|="
)


def called_for(fact: Fact, claim: Claim, folded_task: str) -> set[Operation]:
    """The operations that the claim or the task names."""
    return _named_in(f"{claim.heading} {claim.statement.text}", fact, claim, folded_task)


def called_for_beside(fact: Fact, claim: Claim, folded_task: str) -> set[Operation]:
    """The same, by the words that go with this very figure. The task does not speak for a detail in a list."""
    values = [other for other in claim.new_facts if other.value]
    start = max((other.end for other in values if other.end <= fact.start), default=0)
    end = min((other.start for other in values if other.start >= fact.end), default=None)
    wording = f"{claim.heading} {claim.statement.text[start:end]}"
    if not (claim.statement.listed and claim.parent) or _may_sum_up(claim):
        return _named_in(wording, fact, claim, folded_task)
    operations = _named_in(wording, fact, claim, "")
    return operations if _SHARE.search(fold(wording)) else operations - {"percentage"}


def _may_sum_up(claim: Claim) -> bool:
    """Whether it is the last item of an outermost list."""
    return claim.parent is not None and not claim.parent.statement.listed and claim is claim.parent.children[-1]


def _named_in(wording: str, fact: Fact, claim: Claim, folded_task: str) -> set[Operation]:
    folded = f"{fold(wording)} {folded_task}".replace("**", "")
    operations = {operation for operation, cue in _CUES.items() if cue.search(folded)}
    may_be_a_percentage = claim.is_bare or (fact.value is not None and fact.value.kind == "percent")
    return operations if may_be_a_percentage else operations - {"percentage"}
