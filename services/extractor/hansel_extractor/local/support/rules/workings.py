"""Chooses the operands from which a figure may have been worked out: the answer's, the task's, or the pages'."""

from collections.abc import Sequence

from hansel_extractor.local.claims import Claim, Fact
from hansel_extractor.local.support.case import Case, sort_of
from hansel_extractor.local.support.rules.arithmetic import Operand, Working, find_working, find_working_in_figures
from hansel_extractor.local.support.rules.operations import called_for, called_for_beside
from hansel_extractor.local.support.rules.ruling import Ruling, shown_input
from hansel_extractor.local.support.tying.ties import Tie, Ties
from hansel_extractor.local.text.words import stems
from hansel_extractor.local.values import Value

_MOST_OPERANDS = 8
_WORDS_OF_ITS_OWN = 3
"""A claim with fewer words leaves it to the task to say what is worked out."""


def from_the_answer(
    fact: Fact, claim: Claim, stated: dict[Operand, Ruling], case: Case, *, may_be_misread: bool
) -> Ruling | None:
    """Where a page has the value for something else, or labels another so, the claim itself must call for a working."""
    assert fact.value is not None
    given = _given(case)
    own = [operand for operand, ruling in stated.items() if ruling.fact in claim.facts]
    own += [Operand(f.value, f.text) for f in claim.facts if f.value and f.given and f is not fact]
    task = case.task.folded if len(claim.words) < _WORDS_OF_ITS_OWN or not may_be_misread else ""
    beside, is_hedged = called_for_beside(fact, claim, task), fact.bound == "about"
    for operands, operations in (
        (own, called_for(fact, claim, task)),
        ([*stated], beside),
        ([*stated, *given], beside),
    ):
        if not operations:
            continue
        working = find_working(fact.value, operands, operations, is_hedged=is_hedged)
        working = working or find_working_in_figures(fact.value, operands, operations, is_hedged=is_hedged)
        if working and stated.keys() & working.operands and not _divides_by_a_stray(working, claim, stated, case):
            return _derived(fact, working)
    return None


def from_the_pages(doubted: Ruling, claim: Claim, stated: Sequence[Operand], case: Case) -> Ruling | None:
    """Pages offer many operands, so only the words that go with this very value may call for them."""
    fact = doubted.fact
    assert fact.value is not None
    if len(stated) >= 3 or not _may_be_a_result(doubted, fact.value, claim, case):
        return None
    operations = called_for_beside(fact, claim, case.task.folded if len(claim.words) < _WORDS_OF_ITS_OWN else "")
    shown = _shown_operands(fact, claim, case) if operations else {}
    operands = [*stated, *_given(case), *shown]
    working = find_working(fact.value, operands, operations, is_hedged=fact.bound == "about") if shown else None
    inputs = [operand for operand in working.operands if operand in shown] if working else []
    if not (working and inputs):
        return None
    # A page has many small numbers, and one of them would do as a multiplier, or mend a near miss.
    counts = [each.value.amount for each in inputs if each.value.kind == "number"]
    is_nudged = working.operation == "difference" and any(n <= min(12, working.result / 10) for n in counts)
    if (counts and "×" in working.template) or (is_nudged and not claim.is_bare):
        return None
    return _derived(fact, working, [shown_input(shown[operand]) for operand in inputs])


def _may_be_a_result(doubted: Ruling, value: Value, claim: Claim, case: Case) -> bool:
    """It is not, if the claim gives two such values of its own, or a page puts another figure before its noun."""
    fact, sort = doubted.fact, sort_of(value)
    alike = [other for other in claim.new_facts if other.value and other is not fact and sort_of(other.value) == sort]
    is_counted = any(claim.word_after(fact) == tie.mention.next_word for tie in doubted.ties)
    return len(alike) < 2 and not is_counted and sort != "year" and (claim.is_bare or not case.mentions(fact))


def _given(case: Case) -> list[Operand]:
    return [Operand(f.value, f.text) for f in case.task_facts if f.value and not (f.bound or f.casual)][:_MOST_OPERANDS]


def _divides_by_a_stray(working: Working, claim: Claim, stated: dict[Operand, Ruling], case: Case) -> bool:
    """An answer's "3 plans" give no price "per user" in another sentence. Its "3 nights" do give one "per night"."""
    divisor = stated.get(working.operands[-1]) if working.operation == "quotient" else None
    home = next((other for other in case.claims if divisor and divisor.fact in other.facts), claim)
    noun = home.word_after(divisor.fact) if divisor and home is not claim else None
    return noun is not None and {noun, "each", "apiec"}.isdisjoint(stems(f"{claim.heading} {claim.statement.text}"))


def _derived(fact: Fact, working: Working, inputs: Sequence[Ruling] = ()) -> Ruling:
    amounts = frozenset(operand.value.amount for operand in working.operands)
    return Ruling(fact, "derived", note=f"{working} = {fact.text}.", inputs=inputs, operands=amounts)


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
