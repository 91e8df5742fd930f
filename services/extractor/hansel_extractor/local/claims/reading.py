"""Turns an answer's statements into claims, setting aside those that assert nothing."""

from collections.abc import Iterable

from hansel_extractor.local.claims.claim import Claim, Fact, Statement
from hansel_extractor.local.claims.facts import find_facts
from hansel_extractor.local.claims.remarks import gives_up, tells_of_own_work
from hansel_extractor.local.claims.sentences import QUOTATION
from hansel_extractor.local.claims.task import Task


def read_claims(statements: Iterable[Statement], task: Task) -> list[Claim]:
    """The claims among `statements`, in order. An answer that only gives up has none."""
    claims: dict[Statement, Claim] = {}
    gave_up = False
    for statement in statements:
        if gives_up(QUOTATION.sub("it", statement.text)):
            gave_up = True
            continue
        claim = Claim(statement, *find_facts(statement.text, task))
        if tells_of_own_work(statement.text) and not any(_is_a_finding(fact) for fact in claim.new_facts):
            continue
        if statement.parent in claims:
            claim.parent = claims[statement.parent]
            claim.parent.children.append(claim)
        claims[statement] = claim
    found = list(claims.values())
    if any(not fact.casual for claim in found for fact in claim.new_facts):
        for claim in found:
            claim.key = any(not fact.casual for fact in claim.new_facts) or len(claim.new_words) >= 3
        return [claim for claim in found if claim.facts or claim.new_words]
    return [] if gave_up else [claim for claim in found if claim.facts or claim.words]


def _is_a_finding(fact: Fact) -> bool:
    return not fact.casual and fact.kind != "url"
