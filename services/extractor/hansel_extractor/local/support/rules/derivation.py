"""Rules on a value that no page shows: does it follow from values that pages do show?"""

import re
from collections.abc import Iterator
from math import isclose

from hansel_extractor.local.claims import Claim, Fact
from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.rules.arithmetic import Operand, Operation, find_working
from hansel_extractor.local.support.rules.counts import count_in_the_answer, count_on_a_page
from hansel_extractor.local.support.rules.ruling import Ruling
from hansel_extractor.local.support.tying.ties import Tie, Ties
from hansel_extractor.local.text.words import fold
from hansel_extractor.local.values import Value, comparable, likeness

_CUES: dict[Operation, re.Pattern[str]] = {
    "sum": re.compile(
        r"\b(?:total|sum|together|altogether|combined|overall|in all|comes? to|plus|how much|including)|[+=]"
    ),
    "difference": re.compile(
        r"\b(?:differen|sav(?:e|ing)|more|less|fewer|cheaper"
        r"|gap|apart|later|earlier|after|before|aged?\b|old|by \d|below|above|ahead|behind|margin"
        r"|adds?\b|beyond|separat|leads?\b|surplus|quicker|faster|slower|longer|shorter|higher|lower|lighter|heavier"
        r"|increase|decrease|extra|off\b|discount|between|how long|nights|lasts?\b|takes)|er than|[−=]"
    ),
    "product": re.compile(r"\b(?:total|times|each|comes? to|how much|for \w{1,6} \w{2,12}s\b)|[×=]|\d ?[x*] ?\W?\d"),
    "quotient": re.compile(r"\b(?:per|each|ratio|times|divided|density|a (?:night|day|month|person))\b|[÷=]|/[a-z]"),
    "mean": re.compile(r"\b(?:average|mean)\b"),
    "percentage": re.compile(r"%|\bper ?cent"),
}
_TOTAL_BEFORE = re.compile(r"\btotal(?: cost| price| time)?(?: of| is|:)? \Z")
_TOTAL_AFTER = re.compile(r" (?:in total|total|in all|altogether)\b")
_MOST_OPERANDS = 8


def add_up(fact: Fact, claim: Claim, rulings: dict[Fact, Ruling]) -> Ruling | None:
    """A total beside its parts is their sum, though some row of a page may happen to have the same figure."""
    assert fact.value is not None
    text, ruling = fold(claim.statement.text), rulings[fact]
    is_total = _TOTAL_BEFORE.search(text, max(0, fact.start - 24), fact.start) or _TOTAL_AFTER.match(text, fact.end)
    parts = [(f, f.value) for f in claim.facts if f is not fact and f.value and comparable(fact.value, f.value)]
    if not is_total or len(parts) < 2 or not all(part in rulings and rulings[part].holds for part, _ in parts):
        return None
    total, working = sum(value.amount for _, value in parts), " + ".join(part.text for part, _ in parts)
    if isclose(total, fact.value.amount):
        is_labelled = ruling.holds and any(tie.label >= 0.6 for tie in ruling.ties)
        return None if is_labelled else Ruling(fact, "derived", note=f"{working} = {fact.text}.")
    return None if ruling.holds else Ruling(fact, "contradicted", note=f"{working} is not {fact.text}.")


def derive(fact: Fact, claim: Claim, rulings: dict[Fact, Ruling], case: Case) -> Ruling | None:
    """The working that gives `fact`: a count, a conversion, or arithmetic that the answer or the task calls for."""
    assert fact.value is not None
    if (rulings[fact].status != "contradicted" or claim.children or ":" in claim.statement.text[fact.end :]) and (
        counted := count_in_the_answer(fact, claim, case)
    ):
        return Ruling(fact, "derived", note=counted)
    page_states_it = any(max(tie.closeness, default=0) == 1 for tie in rulings[fact].ties)
    if not page_states_it and (listed := count_on_a_page(fact, claim, case)):
        return listed
    stated = {_operand(f.value, r, fact.value): r for f, r in _shown_facts(rulings) if f.value and f is not fact}
    for operand in stated:
        if likeness(fact.value, operand.value) in ("rounded", "converted"):
            return Ruling(fact, "derived", note=f"{operand.text} is {fact.text}.")
    return _calculated(fact, claim, stated, case)


def _operand(value: Value, ruling: Ruling, target: Value) -> Operand:
    """A stated value, with the page's unit where the answer names that only once: "$15, or 13 plus 2"."""
    shown = ruling.ties[0].mention.value if ruling.ties and value.kind == "number" != target.kind else None
    return Operand(shown if shown and comparable(target, shown) else value, ruling.fact.text)


def _shown_facts(rulings: dict[Fact, Ruling]) -> Iterator[tuple[Fact, Ruling]]:
    return ((fact, ruling) for fact, ruling in rulings.items() if ruling.holds and not fact.casual and not fact.given)


def _calculated(fact: Fact, claim: Claim, stated: dict[Operand, Ruling], case: Case) -> Ruling | None:
    assert fact.value is not None
    wording = fold(f"{claim.heading} {claim.statement.text}")
    if len(claim.words) < 3:
        wording += " " + case.task.folded
    operations = {operation for operation, cue in _CUES.items() if cue.search(wording)}
    if not operations:
        return None
    given = [Operand(f.value, f.text) for f in case.task_facts if f.value and not f.bound][:_MOST_OPERANDS]
    own = [operand for operand, ruling in stated.items() if ruling.fact in claim.facts]
    own += [Operand(f.value, f.text) for f in claim.facts if f.value and f.given and f is not fact]
    shown = _shown_operands(fact, claim, case) if len(stated) < 3 and (claim.is_bare or not case.mentions(fact)) else {}
    for operands in (own, list(stated), [*stated, *given], [*stated, *given, *shown]):
        distinct = list({(operand.value.kind, operand.value.amount): operand for operand in operands[::-1]}.values())
        working = find_working(fact.value, distinct[:12][::-1], operations, is_hedged=fact.bound == "about")
        if working and any(
            operand in shown or (operand in stated and stated[operand].holds) for operand in working.operands
        ):
            inputs = [_input(operand, shown[operand]) for operand in working.operands if operand in shown]
            return Ruling(fact, "derived", note=f"{working} = {fact.text}.", inputs=inputs)
    return None


def _shown_operands(fact: Fact, claim: Claim, case: Case) -> dict[Operand, Tie]:
    """For an answer that gives only its result: the values that pages show beside the task's words."""
    assert fact.value is not None
    kinds = (fact.value.kind, "money") if fact.value.kind == "number" else (fact.value.kind,)
    ties = Ties(fact, claim, case, by_task=True)
    best: dict[float, tuple[Value, Tie]] = {}
    for passage in case.witness.passages:
        for mention in case.witness.values(passage, lambda value: value.kind in kinds):
            if (value := mention.value) and not case.task.has_value(value):
                tie = ties.of(mention)
                if tie.label >= 0.25 and (value.amount not in best or tie.strength > best[value.amount][1].strength):
                    best[value.amount] = value, tie
    ranked = sorted(best.values(), key=lambda pair: -pair[1].strength)[:_MOST_OPERANDS]
    return {Operand(value, tie.mention.text): tie for value, tie in ranked}


def _input(operand: Operand, tie: Tie) -> Ruling:
    return Ruling(Fact("value", operand.text, 0, 0, operand.value), "supported", [tie])
