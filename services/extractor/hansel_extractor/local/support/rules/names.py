"""Rules on a claimed name, quotation, code or address: is it on a page, and in the right company?"""

import re

from hansel_extractor.local.claims import Claim, Fact
from hansel_extractor.local.claims.vocabulary import ORDINARY
from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.rules.company import missed_company, unheld_value
from hansel_extractor.local.support.rules.roles import holder_of_role, in_the_other_event
from hansel_extractor.local.support.rules.ruling import Ruling
from hansel_extractor.local.support.search.mention import Mention
from hansel_extractor.local.support.tying.holds import DISPLACED, DISTANT
from hansel_extractor.local.support.tying.ties import Tie, Ties
from hansel_extractor.local.text.words import content_words

_ALIAS_GAP = re.compile(r"[*'\"”]{0,2} \(")


def rule_on_name(fact: Fact, claim: Claim, values: list[Ruling], case: Case) -> Ruling:
    """Whether the pages show `fact`, and do not give its role to another name."""
    ties = Ties(fact, claim, case)
    own = [ties.of(mention) for mention in ties.likeliest(case.mentions(fact) or _alias_mentions(fact, claim, case))]
    own.sort(key=lambda tie: -tie.strength)
    if fact.casual and _heads_a_value(fact, claim):
        unknown = [
            word for word in content_words(fact.text) if word not in ORDINARY and not case.witness.has_a_word_like(word)
        ]
        fact.casual = bool(own) or len(unknown) < 2  # a label with two words that no page has is a name
    if fact.given or fact.casual or fact.kind == "url":
        return Ruling(fact, "supported" if own else "unsupported", own)
    if rival := holder_of_role(fact, claim, own, ties, case):
        return Ruling(fact, "contradicted", [rival], f"The page gives {rival.mention.text}, not {fact.text}.")
    if in_the_other_event(fact, claim, own):
        return Ruling(fact, "contradicted", own[:1], f"The page has {fact.text} for the other of birth and death.")
    if own and (
        company := _item_without_it(own, ties) or missed_company(fact, claim, case) or unheld_value(fact, values, case)
    ):
        return Ruling(fact, "unsupported", note=f"No page shows {fact.text} together with {company.text}.")
    return Ruling(fact, "supported" if own else "unsupported", own)


def _item_without_it(own: list[Tie], ties: Ties) -> Fact | None:
    """The item that the claim gives this address or number to, if pages list that only under other items."""
    if ties.fact.kind != "code" and not ties.fact.text[0].isdigit():
        return None
    for number, subject in enumerate(ties.subjects):
        is_item = (
            subject.precedes
            and subject.fact.kind != "code"
            and subject.fact.text[0].isalpha()
            and not subject.fact.given
        )
        if is_item and " " in subject.fact.text and all(DISPLACED <= tie.holds[number] <= DISTANT for tie in own):
            return subject.fact
    return None


def _heads_a_value(fact: Fact, claim: Claim) -> bool:
    return any(other.value and 0 < other.start - fact.end <= len("**: ") for other in claim.facts)


def _alias_mentions(fact: Fact, claim: Claim, case: Case) -> list[Mention]:
    """The mentions of an abbreviation that stands in brackets after the name, or of the name before it."""
    for first, second in zip(claim.facts, claim.facts[1:], strict=False):
        is_alias = second.text.isupper() and second.text.isalpha() and second.text[0] == first.text[0]
        if fact in (first, second) and is_alias and _ALIAS_GAP.fullmatch(claim.statement.text, first.end, second.start):
            letters = iter(first.text.upper())
            if all(letter in letters for letter in second.text):
                return case.mentions(second if fact is first else first)
    return []
