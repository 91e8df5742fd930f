"""Rules on a value that no page shows: does it follow from values that pages do show?"""

from collections.abc import Iterator

from hansel_extractor.local.claims import Claim, Fact
from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.rules.arithmetic import Operand
from hansel_extractor.local.support.rules.counts import count_in_the_answer, count_on_a_page
from hansel_extractor.local.support.rules.parties import party_price
from hansel_extractor.local.support.rules.ruling import Ruling
from hansel_extractor.local.support.rules.shortcuts import at_a_rate, gap_to_a_neighbour, sum_of_equals, twelve_months
from hansel_extractor.local.support.rules.workings import from_the_answer, from_the_pages
from hansel_extractor.local.values import Value, comparable, likeness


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
    stated = {_operand(f.value, r, fact.value): r for f, r in _shown_facts(rulings, fact) if f.value}
    is_a_count = fact.value.kind == "number" and fact.value.digits == 1 and not fact.bound
    for operand in () if is_a_count else stated:
        if likeness(fact.value, operand.value) in ("rounded", "converted"):
            return Ruling(fact, "derived", note=f"{operand.text} is {fact.text}.")
    return (
        from_the_answer(fact, claim, stated, case, may_be_misread=page_states_it or bool(case.mentions(fact)))
        or from_the_pages(rulings[fact], claim, list(stated), case)
        or sum_of_equals(fact, claim, stated.values())
        or at_a_rate(fact, claim, stated.values())
        or gap_to_a_neighbour(fact, claim, stated.values(), case)
        or twelve_months(fact, claim, case)
        or (None if rulings[fact].holds else party_price(fact, claim, case))
    )


def _operand(value: Value, ruling: Ruling, target: Value) -> Operand:
    """A stated value, with the page's unit where the answer names that only once: "$15, or 13 plus 2"."""
    shown = ruling.ties[0].mention.value if ruling.ties and value.kind == "number" != target.kind else None
    return Operand(shown if shown and comparable(target, shown) else value, ruling.fact.text)


def _shown_facts(rulings: dict[Fact, Ruling], target: Fact) -> Iterator[tuple[Fact, Ruling]]:
    """The answer's other facts that hold, and were not themselves worked out from `target`."""
    assert target.value is not None
    for fact, ruling in rulings.items():
        is_independent = fact is not target and target.value.amount not in ruling.operands
        if is_independent and ruling.holds and not fact.casual and not fact.given:
            yield fact, ruling
