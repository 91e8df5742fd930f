"""Tells whether a page gives a role, such as "designed by" or "Capital", to another name than the claim does."""

import re
from collections.abc import Iterator

from hansel_extractor.local.claims import Claim, Fact
from hansel_extractor.local.claims.vocabulary import ROLES, synonyms
from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.search.mention import Mention
from hansel_extractor.local.support.tying.holds import SAME_PAGE
from hansel_extractor.local.support.tying.ties import Tie, Ties
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.text.words import content_words, fold

_DONE_BY = re.compile(r"\b([a-z]{3,20}) by\b:?[\s*'\"]{1,5}\Z")
_COPULA = re.compile(r"(?:\bis|\bwas|[:—–-])[\s*'\"]{1,5}(?:the )?\Z")
_NAME = r"[A-ZÀ-Þ][\w.'’-]{0,30}+(?: (?:(?:van|von|de|der|of) )?[A-ZÀ-Þ][\w.'’-]{0,30}+){0,4}"
_HOLDER = re.compile(rf"(?:\(s\))?(?:(?P<by> by)\b:?\s|\"?:\s\"?| \| |\n)(?P<name>{_NAME})")
_NEXT_ROLE = re.compile(r"\bby\b|:")
_LIFE_EVENT = re.compile(r"\b(?:born|died)\b")
_ROLE_REACH = 40


def holder_of_role(fact: Fact, claim: Claim, own: list[Tie], ties: Ties, case: Case) -> Tie | None:
    """The name that the subject's page has in the role which the claim gives to `fact`, if that is another."""
    role = _role(fact, claim)
    if not any(word in ROLES or word in case.task.stems for word in role):
        return None
    least = SAME_PAGE if any(subject.precedes for subject in ties.subjects) else 0
    if any(tie.subject >= least and _is_in_role(tie.mention, role) for tie in own):
        return None
    answer = fold(claim.statement.text)
    holders = (
        ties.of(holder)
        for passage in case.witness.passages
        if passage.source == "text"
        for holder in _holders(role, passage)
        if fold(holder.text) not in answer
    )
    best = max(holders, key=lambda tie: tie.subject, default=None)
    return best if best and best.subject >= max([least, *(tie.subject - 0.3 for tie in own)]) else None


def in_the_other_event(fact: Fact, claim: Claim, own: list[Tie]) -> bool:
    """Whether the claim has a place as one of birth, and the pages only as one of death, or the reverse."""
    claimed = _LIFE_EVENT.findall(fold(claim.statement.text[max(0, fact.start - 40) : fact.start]))
    shown = (_LIFE_EVENT.findall(t.mention.passage.folded, max(0, t.mention.start - 60), t.mention.start) for t in own)
    return bool(claimed and own) and all(events and events[-1] != claimed[-1] for events in shown)


def _role(fact: Fact, claim: Claim) -> tuple[str, ...]:
    """The stems by which a page may name the role."""
    before = fold(claim.statement.text[max(0, fact.start - 60) : fact.start])
    if done := _DONE_BY.search(before):
        words = content_words(done[1])
    elif _COPULA.search(before) or not before.strip("*"):
        words = [word for word in content_words(f"{claim.heading} {before}") if word in ROLES]
    else:
        words = []
    return synonyms(words[-1]) if words and fact.kind == "name" else ()


def _holders(role: tuple[str, ...], passage: Passage) -> Iterator[Mention]:
    for number in passage.positions_of(role):
        start, end = passage.word_spans[number]
        match = _HOLDER.match(passage.plain, end)
        if match and (match["by"] or start - passage.line_at(start, 3)[0] <= 1):
            holder = Mention.of_span(passage, *match.span("name"))
            if not ROLES.issuperset(content_words(holder.text)):
                yield holder


def _is_in_role(mention: Mention, role: tuple[str, ...]) -> bool:
    """Whether the role's word is in the same phrase as the name, or heads the list that the name is in."""
    passage = mention.passage
    for number in range(min(mention.after + 5, len(passage.stems) - 1), max(0, mention.first - _ROLE_REACH) - 1, -1):
        if passage.stems[number] in role:
            start, end = passage.word_spans[number]
            if number >= mention.first and "\n" not in passage.plain[mention.end : start]:
                return True
            if number < mention.first:
                rest = passage.folded[end + len(" by:") : mention.start]
                is_under_another = any(_is_a_role(line, role) for line in rest.split("\n")[1:-1])
                return "\n" not in rest or not (is_under_another or _NEXT_ROLE.search(rest))
    return False


def _is_a_role(line: str, role: tuple[str, ...]) -> bool:
    """Whether a line is the heading of another role."""
    words = content_words(line)
    return 0 < len(words) <= 3 and words[-1] in ROLES and words[-1] not in role
