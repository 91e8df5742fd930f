"""Rules on a claimed name, quotation, code or address: is it on a page, and in the right company?"""

import re
from collections.abc import Iterator

from hansel_extractor.local.claims import Claim, Fact
from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.company import missed_company, unheld_value
from hansel_extractor.local.support.mention import Mention
from hansel_extractor.local.support.ruling import Ruling
from hansel_extractor.local.support.ties import SAME_PAGE, Tie, Ties
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.text.words import fold, stem

_ROLE = re.compile(r"([A-Za-z]{3,20})(?:( by)\b:?|\*{0,2}:)[\s*'\"“]{1,5}\Z")
_NAME = r"[A-ZÀ-Þ][\w.'’-]{0,30}+(?: (?:(?:van|von|de|der|of) )?[A-ZÀ-Þ][\w.'’-]{0,30}+){0,4}"
_FILLS_ROLE = {True: re.compile(rf" by:?\s({_NAME})"), False: re.compile(rf"(?:\"?:\s\"?|\n)({_NAME})")}
_ALIAS_GAP = re.compile(r"[*'\"”]{0,2} \(")
_ROLE_REACH = 40


def rule_on_name(fact: Fact, claim: Claim, values: list[Ruling], case: Case) -> Ruling:
    """Whether the pages show `fact`, and do not give its role to another name."""
    ties = Ties(fact, claim, case)
    own = [ties.of(mention) for mention in case.mentions(fact) or _alias_mentions(fact, claim, case)]
    own.sort(key=lambda tie: -tie.strength)
    if fact.given or fact.casual or fact.kind == "url":
        return Ruling(fact, "supported" if own else "unsupported", own)
    if rival := _holder_of_role(fact, claim, own, ties, case):
        return Ruling(fact, "contradicted", [rival], f"The page gives {rival.mention.text}, not {fact.text}.")
    if own and (company := missed_company(fact, claim, case) or unheld_value(fact, values, case)):
        return Ruling(fact, "unsupported", note=f"No page shows {fact.text} together with {company.text}.")
    return Ruling(fact, "supported" if own else "unsupported", own)


def _alias_mentions(fact: Fact, claim: Claim, case: Case) -> list[Mention]:
    """The mentions of an abbreviation that stands in brackets after the name, or of the name before it."""
    for first, second in zip(claim.facts, claim.facts[1:], strict=False):
        is_alias = second.text.isupper() and second.text.isalpha() and second.text[0] == first.text[0]
        if fact in (first, second) and is_alias and _ALIAS_GAP.fullmatch(claim.statement.text, first.end, second.start):
            letters = iter(first.text.upper())
            if all(letter in letters for letter in second.text):
                return case.mentions(second if fact is first else first)
    return []


def _holder_of_role(fact: Fact, claim: Claim, own: list[Tie], ties: Ties, case: Case) -> Tie | None:
    """The name after "designed by" or "Author:" on the subject's page, if the claim has another there."""
    role = _ROLE.search(claim.statement.text, max(0, fact.start - 32), fact.start)
    if role is None or fact.kind != "name":
        return None
    word, answer = stem(fold(role[1])), fold(claim.statement.text)
    least = SAME_PAGE if ties.subjects else 0
    if any(tie.subject >= least and _follows(word, tie.mention) for tie in own):
        return None
    holders = (
        ties.of(holder)
        for passage in case.witness.passages
        if passage.source == "text"
        for holder in _holders(word, passage, is_agent=bool(role[2]))
        if fold(holder.text) not in answer
    )
    best = max(holders, key=lambda tie: tie.subject, default=None)
    return best if best and best.subject >= max([least, *(tie.subject - 0.3 for tie in own)]) else None


def _holders(role: str, passage: Passage, *, is_agent: bool) -> Iterator[Mention]:
    for number in passage.positions.get(role, ()):
        start, end = passage.word_spans[number]
        match = _FILLS_ROLE[is_agent].match(passage.plain, end)
        if match and (is_agent or (match[0][0] != "\n" and start - passage.line_at(start)[0] <= 1)):
            yield Mention.of_span(passage, *match.span(1))


def _follows(role: str, mention: Mention) -> bool:
    return role in mention.passage.stems[max(0, mention.first - _ROLE_REACH) : mention.after + 5]
