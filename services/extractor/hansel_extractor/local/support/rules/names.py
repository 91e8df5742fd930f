"""Rules on a claimed name, quotation, code or address: is it on a page, and in the right company?"""

import re

from hansel_extractor.local.claims import Claim, Fact
from hansel_extractor.local.claims.vocabulary import ORDINARY
from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.rules.company import missed_company, unheld_value
from hansel_extractor.local.support.rules.roles import holder_of_role, in_the_other_event
from hansel_extractor.local.support.rules.ruling import Ruling
from hansel_extractor.local.support.rules.slots import name_in_its_place
from hansel_extractor.local.support.search.mention import Mention
from hansel_extractor.local.support.tying.holds import DISPLACED, DISTANT
from hansel_extractor.local.support.tying.ties import Tie, Ties
from hansel_extractor.local.support.weighing.scales import Scales
from hansel_extractor.local.text.spelling import abbreviates
from hansel_extractor.local.text.words import content_words, fold
from hansel_extractor.local.wording import quoted

_ALIAS_GAP = re.compile(r"[*'\"”]{0,2} \(")
_TITLE = re.compile(r"\b[A-Z][a-z]++(?:,? (?:(?:and|of|for)(?: the)? )?[A-Z][A-Za-z]++){2,12}")
_NEXT_NAME = re.compile(r"[\s,(|·]{1,4}([A-Z]{2,4}\b|[A-Z][a-z]{2,20}+(?: [A-Z][a-z]{2,20}+)?)")


def rule_on_name(fact: Fact, claim: Claim, values: list[Ruling], case: Case, scales: Scales) -> Ruling:
    """Whether the pages show `fact`, and do not give its role to another name."""
    ties = Ties(fact, claim, case)
    mentions = case.mentions(fact) or _alias_mentions(fact, claim, case) or _short_forms(fact, claim, case)
    own = [ties.of(mention) for mention in ties.likeliest(mentions)]
    own.sort(key=lambda tie: -tie.strength)
    if fact.casual and _heads_a_value(fact, claim):
        unknown = [
            word for word in content_words(fact.text) if word not in ORDINARY and not case.witness.has_a_word_like(word)
        ]
        # A label with two words that no page has is a name, and so is one among names.
        fact.casual = bool(own) or len(unknown) < (1 if " " in fact.text and _is_among_names(claim, case) else 2)
    if fact.casual and not own and _is_in_a_copied_title(fact, claim, case):
        fact.casual = False
    if fact.given or fact.casual or fact.kind == "url":
        return Ruling(fact, "supported" if own else "unsupported", own)
    if rival := holder_of_role(fact, claim, own, ties, case):
        return Ruling(fact, "contradicted", [rival], f"The page gives {rival.mention.text}, not {fact.text}.")
    if other := name_in_its_place(fact, claim, case):
        return _contradiction(fact, other)
    if in_the_other_event(fact, claim, own):
        return Ruling(fact, "contradicted", own[:1], f"The page has {fact.text} for the other of birth and death.")
    weighing = scales.weigh(ties)
    if weighing.is_against and weighing.rival:
        return _said_of_another(fact, weighing.rival, own)
    company = None
    if own and weighing.is_open:
        company = _item_without_it(own, ties) or missed_company(fact, claim, case)
    # Values that all belong to another item vouch for each other, which the network cannot see from any one of them.
    if own and (company := company or (unheld_value(fact, values, case) if _is_the_item(fact, claim) else None)):
        return Ruling(fact, "unsupported", note=f"No page shows {fact.text} together with {company.text}.")
    return Ruling(fact, "supported" if own else "unsupported", own)


def _is_the_item(fact: Fact, claim: Claim) -> bool:
    """Whether it is what the claim's values are about, and not a later name such as its author or its street."""
    return (
        next((name for name in claim.names if not (name.given or name.casual)), None) is fact
        and not fact.text[0].isdigit()
    )


def _contradiction(fact: Fact, other: Mention) -> Ruling:
    return Ruling(fact, "contradicted", [Tie(other)], f"The page says this of {quoted(other.text)}, not {fact.text}.")


def _said_of_another(fact: Fact, rival: Mention, own: list[Tie]) -> Ruling:
    """A rival is shown only from a page that has the name too. On another, it may be anything with a capital."""
    if any(tie.mention.passage is rival.passage for tie in own):
        return _contradiction(fact, rival)
    return Ruling(fact, "unsupported", own, f"The pages have {fact.text}, but not with what the answer says of it.")


def _item_without_it(own: list[Tie], ties: Ties) -> Fact | None:
    """The item that the claim gives this address, number or name to, if pages list that only under other items."""
    fact = ties.fact
    is_a_field = fact.kind == "code" or fact.text[0].isdigit()
    titles = [other for other in ties.claim.names if other.kind == "quote"]
    for number, subject in enumerate(ties.subjects):
        item = subject.fact
        if is_a_field:
            is_item = item.kind != "code" and item.text[0].isalpha() and not item.given
        else:
            is_item = fact.kind == "name" and titles == [item] and not subject.titles
        is_apart = all(DISPLACED <= tie.holds[number] <= DISTANT for tie in own)
        if is_item and subject.precedes and " " in item.text and is_apart:
            return item
    return None


def _heads_a_value(fact: Fact, claim: Claim) -> bool:
    return any(other.value and 0 < other.start - fact.end <= len("**: ") for other in claim.facts)


def _is_in_a_copied_title(fact: Fact, claim: Claim, case: Case) -> bool:
    """Whether it has the one word that no page has, in a title whose other words a page has in one line."""
    title = next(
        (each[0] for each in _TITLE.finditer(claim.statement.text) if each.start() <= fact.start < each.end()), ""
    )
    wanted = content_words(title)
    odd = [word for word in wanted if word not in ORDINARY and case.witness.lacks(word)]
    rest = {word for word in wanted if word not in odd}
    is_its_word = len(odd) == 1 and odd[0] in content_words(fact.text) and not fact.text.isupper()
    if not is_its_word or len(rest) < 2 or rest <= ORDINARY:
        return False
    lines = (
        passage.stems_between(*passage.line_at(passage.word_spans.starts[number], 80))
        for passage in case.witness.passages
        for number in passage.positions.get(max(rest - ORDINARY), ())[:20]
    )
    return any(map(rest.issubset, lines))


def _is_among_names(claim: Claim, case: Case) -> bool:
    """Whether the other items of its list are each headed by a name from the pages, and give the same kind of value."""
    items = [other for other in case.claims if other.statement.listed and other.parent is claim.parent and other.facts]

    def kind(item: Claim) -> str | None:
        return next((fact.value.kind for fact in item.facts if fact.value), None)

    def is_named(item: Claim) -> bool:
        head = item.facts[0]
        is_a_name = head.kind == "name" and not ORDINARY.issuperset(content_words(head.text))
        return is_a_name and _heads_a_value(head, item) and bool(case.mentions(head)) and kind(item) == kind(claim)

    return claim in items and len(items) > 1 and all(is_named(item) for item in items if item is not claim)


def _alias_mentions(fact: Fact, claim: Claim, case: Case) -> list[Mention]:
    """The mentions of an abbreviation that stands in brackets after the name, or of the name before it."""
    for first, second in zip(claim.facts, claim.facts[1:], strict=False):
        is_alias = second.text.isupper() and second.text.isalpha()
        if fact in (first, second) and is_alias and _ALIAS_GAP.fullmatch(claim.statement.text, first.end, second.start):
            letters = iter(first.text.upper())
            is_a_code = len(second.text) == 3 and first.text[0] in second.text  # as of an airport: Heathrow (LHR)
            is_an_acronym = first.text[0] == second.text[0] and all(letter in letters for letter in second.text)
            if is_an_acronym or (is_a_code and fact is first and first.text.count(" ") < 2):
                return case.mentions(second if fact is first else first)
    return []


def _short_forms(fact: Fact, claim: Claim, case: Case) -> list[Mention]:
    """A code for the name, or the name behind a code, right after another name of the claim: "Austin, TX"."""
    if fact.kind != "name" or fact.casual:
        return []
    name, found = fold(fact.text), []
    for other in (other for other in claim.around(fact, 3) if other.value is None and not other.casual):
        for mention in case.mentions(other):
            if match := _NEXT_NAME.match(mention.passage.plain, mention.end):
                shown = fold(match[1])
                is_short = match[1].isupper() or mention.passage.plain.startswith(".", match.end())
                is_code = is_short and abbreviates(shown, name)
                if is_code or (fact.text.isupper() and len(name) > 1 and abbreviates(name, shown)):
                    found.append(Mention.of_span(mention.passage, *match.span(1)))
    return found
