"""Checks an answer against the pages of its run."""

from itertools import islice

from hansel.contracts.report import ClaimStatus
from hansel.contracts.trajectory import Trajectory
from hansel_extractor.local.claims import Claim, Fact, read_claims
from hansel_extractor.local.claims.layout import statements
from hansel_extractor.local.claims.task import Task
from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.places import checked_fact
from hansel_extractor.local.support.result import CheckedClaim
from hansel_extractor.local.support.rules.asides import find_asides
from hansel_extractor.local.support.rules.conditions import rule_on_conditions
from hansel_extractor.local.support.rules.controls import untied_value
from hansel_extractor.local.support.rules.deeds import rule_on_deed
from hansel_extractor.local.support.rules.derivation import derive
from hansel_extractor.local.support.rules.names import rule_on_name
from hansel_extractor.local.support.rules.own_sums import check_own_sum
from hansel_extractor.local.support.rules.picks import rule_on_pick
from hansel_extractor.local.support.rules.prose import rule_on_words
from hansel_extractor.local.support.rules.ruling import Ruling
from hansel_extractor.local.support.rules.values import rule_on_value
from hansel_extractor.local.support.search.witness import Witness
from hansel_extractor.local.support.weighing.scales import Scales
from hansel_extractor.local.text.index import TextIndex

MAX_STATEMENTS = 300
MAX_CHARACTERS = 20_000
_WORST_FIRST: tuple[ClaimStatus, ...] = ("contradicted", "unsupported", "derived", "supported")


def check_answer(trajectory: Trajectory, index: TextIndex) -> list[CheckedClaim]:
    """The claims of the run's answer, in order, each with its status and the places that show it."""
    task = Task(trajectory.task or "")
    found = list(islice(statements((trajectory.answer or "")[: 2 * MAX_CHARACTERS]), MAX_STATEMENTS + 1))
    read = [statement for statement in found[:MAX_STATEMENTS] if statement.start < MAX_CHARACTERS]
    case = Case(read_claims(read, task), task, Witness(trajectory, index))
    by_fact = _rule_on_facts(case)
    rulings = {claim: _rule_on_claim(claim, by_fact, case) for claim in case.claims}
    for aside in find_asides(rulings, task):
        aside.key = False
    checked = [result for claim in case.claims if (result := _check(claim, rulings[claim], case))]
    for rest in found[len(read) :][:1]:
        note = f"Only the first {MAX_STATEMENTS} statements or {MAX_CHARACTERS:,} characters of an answer are checked."
        checked.append(CheckedClaim(rest.text, "unverifiable", note, True, rest.start, rest.end))
    return checked


def _rule_on_facts(case: Case) -> dict[Fact, Ruling]:
    scales = Scales(case)
    facts = [(fact, claim) for claim in case.claims for fact in claim.facts]
    rulings = {
        fact: rule_on_value(fact, claim, case, scales) for fact, claim in facts if fact.value and not fact.casual
    }
    values = list(rulings.values())
    rulings |= {fact: rule_on_name(fact, claim, values, case, scales) for fact, claim in facts if not fact.value}
    figures = [(fact, claim) for fact, claim in facts if fact.value and not (fact.given or fact.casual)]
    for fact, claim in figures:
        rulings[fact] = check_own_sum(fact, claim, rulings, case) or rulings[fact]
        if not (rulings[fact].holds or rulings[fact].is_final) or rulings[fact].may_be_chance:
            rulings[fact] = derive(fact, claim, rulings, case) or rulings[fact]
    is_a_part_derived = False
    for fact, claim in reversed(figures):  # a total may come before the parts that were worked out for it
        if is_a_part_derived and not (rulings[fact].holds or rulings[fact].is_final):
            rulings[fact] = derive(fact, claim, rulings, case) or rulings[fact]
        is_a_part_derived |= rulings[fact].status == "derived"
    return rulings


def _rule_on_claim(claim: Claim, by_fact: dict[Fact, Ruling], case: Case) -> list[Ruling]:
    rulings = [by_fact[fact] for fact in claim.facts if fact in by_fact and _is_worth_telling(by_fact[fact], claim)]
    rulings += filter(None, (rule(claim, case) for rule in (rule_on_words, rule_on_deed, rule_on_pick)))
    rulings += rule_on_conditions(claim, case)
    return [ruling for ruling in rulings if ruling.holds or not case.witness.is_in_an_error(ruling.fact.text)]


def _check(claim: Claim, rulings: list[Ruling], case: Case) -> CheckedClaim | None:
    statement = claim.statement
    if claim.is_empty:
        note = "It says that the task was done, and gives no result that a page could show."
        return CheckedClaim(statement.text, "unverifiable", note, True, statement.start, statement.end)
    if not rulings:
        if any(other.new_facts or other.new_words for other in case.claims if other is not claim):
            return None
        note = "It has no name, value or wording that a page could show."
        return CheckedClaim(statement.text, "unverifiable", note, True, statement.start, statement.end)
    status = min((ruling.status for ruling in rulings), key=_WORST_FIRST.index)
    notes = [_note(ruling) for ruling in rulings if ruling.status == status or not ruling.holds]
    if status == "unsupported" and case.witness.blind_spot:
        status, notes = "unverifiable", [*notes, f"{case.witness.blind_spot}, so the agent may still have seen it."]
    elif status in ("supported", "derived") and (untied := untied_value(rulings, claim, case)):
        status, notes = "unverifiable", [untied]
    facts = tuple(checked_fact(part) for ruling in rulings for part in (ruling, *ruling.inputs))
    text = f"{statement.label}: {statement.text}" if statement.label else statement.text
    explanation = " ".join(dict.fromkeys(filter(None, notes)))
    is_key = claim.key or status == "contradicted"
    return CheckedClaim(text, status, explanation, is_key, statement.start, statement.end, facts)


def _is_worth_telling(ruling: Ruling, claim: Claim) -> bool:
    fact = ruling.fact
    if fact.casual:
        return (
            ruling.holds and fact.value is None and (" " in fact.text or not (claim.new_facts or len(claim.words) > 2))
        )
    return ruling.holds or not fact.given


def _note(ruling: Ruling) -> str:
    return ruling.note or ("" if ruling.holds else f"“{ruling.fact.text}” is on no page.")
