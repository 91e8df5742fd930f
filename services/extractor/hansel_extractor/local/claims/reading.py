"""Turns an answer's statements into claims, setting aside those that assert nothing."""

import re
from collections.abc import Iterable

from hansel_extractor.local.claims.claim import Claim, Fact, Statement
from hansel_extractor.local.claims.facts import facts_of, find_facts
from hansel_extractor.local.claims.remarks import (
    boasts,
    describes_a_screenshot,
    gives_up,
    is_an_opinion,
    reports_a_finding,
    tells_of_own_work,
    tells_of_trouble,
)
from hansel_extractor.local.claims.sentences import QUOTATION
from hansel_extractor.local.claims.task import Task
from hansel_extractor.local.claims.vocabulary import ORDINARY
from hansel_extractor.local.text.words import content_words

_PLURAL_NOUN = re.compile(r"[A-Z][a-z]{3,}[^aiosu]s")
_WORDS_OF_A_KEY_CLAIM = 3


def read_claims(statements: Iterable[Statement], task: Task) -> list[Claim]:
    """The claims among `statements`, in order. An answer that only gives up has none."""
    by_statement: dict[Statement | None, Claim] = {}
    gave_up = False
    for statement in statements:
        if gives_up(QUOTATION.sub("it", statement.text)):
            gave_up = True
            continue
        if gave_up and tells_of_trouble(statement.text):
            continue
        claim = Claim(statement, *find_facts(statement.text, task), parent=by_statement.get(statement.parent))
        if tells_of_own_work(statement.text) and not (reports_a_finding(statement.text) and _has_news(claim)):
            continue
        if by_statement and describes_a_screenshot(statement.text) and not _adds_a_value(claim, by_statement.values()):
            continue
        if claim.parent:
            claim.parent.children.append(claim)
        by_statement[statement] = claim
    claims = list(by_statement.values())
    _excuse_headings(claims)
    _pass_on_topics(claims, task)
    if any(map(_has_news, claims)):
        for claim in claims:
            claim.key = bool(claim.new_facts) or _asserts_in_words(claim)
    elif gave_up:
        return []
    elif not any(claim.new_words and (claim.statement.listed or not boasts(claim.statement.text)) for claim in claims):
        for claim in claims:
            claim.is_empty = (
                boasts(claim.statement.text) and len(claim.new_words) < _WORDS_OF_A_KEY_CLAIM and not claim.new_facts
            )
    return [claim for claim in claims if claim.facts or claim.new_words or (claim.key and not claim.children)]


def _has_news(claim: Claim) -> bool:
    return any(fact.kind != "url" for fact in claim.new_facts)


def _adds_a_value(claim: Claim, earlier: Iterable[Claim]) -> bool:
    stated = {fact.value.amount for other in earlier for fact in other.facts if fact.value}
    return any(fact.value and fact.value.amount not in stated for fact in claim.new_facts)


def _asserts_in_words(claim: Claim) -> bool:
    return len(claim.new_words) >= _WORDS_OF_A_KEY_CLAIM and not is_an_opinion(claim.statement.text)


def _excuse_headings(claims: list[Claim]) -> None:
    """A heading such as "Key Takeaways" has capitals, and is no name."""
    for claim in claims:
        is_alone = not claim.words and all(fact.given for fact in claim.facts[1:])
        if claim.children and is_alone and claim.facts and claim.facts[0].kind == "name":
            stems = content_words(claim.facts[0].text)
            is_plural = _PLURAL_NOUN.fullmatch(claim.facts[0].text) is not None
            claim.facts[0].casual |= is_plural or 2 * sum(stem in ORDINARY for stem in stems) >= len(stems)


def _pass_on_topics(claims: list[Claim], task: Task) -> None:
    topic: list[Fact] = [fact for fact in facts_of(task) if fact.kind == "quote"][:1]
    for claim in claims:
        own = [name for name in claim.names if not name.casual or " " in name.text]
        inherited = [*claim.parent.names, *claim.parent.topic][:3] if claim.parent else []
        if claim.parent and claim.parent.statement.listed:
            inherited += [fact for fact in claim.parent.new_facts if fact.value][:2]
        if inherited and not (own and _lists_items(claim)):
            claim.topic = inherited
        elif claim.statement.label and not own:
            claim.topic = []  # a cell or field is about its own row or object, and not the one before
        elif not own or claim.refers_back:
            claim.topic = topic
        else:
            topic = [min(own, key=_distance_from_topic)]


def _distance_from_topic(name: Fact) -> int:
    """A quoted title is most likely what a sentence is about, and a word from the task least."""
    return 0 if name.kind == "quote" else 2 if name.casual or (name.given and " " not in name.text) else 1


def _lists_items(claim: Claim) -> bool:
    """Whether this is one of several things under an introduction, rather than a detail of the thing above it."""
    return bool(claim.children) or (claim.names[0].start <= 3 and not claim.names[0].casual and bool(claim.facts[1:]))
