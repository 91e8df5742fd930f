"""Judges each fact of an answer: is it on a page, and does that page say it of the same thing?"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from hansel.contracts.report import ClaimStatus
from hansel_extractor.local.claims import Claim, Fact
from hansel_extractor.local.claims.task import Task
from hansel_extractor.local.support.anchors import Subject, anchors_of
from hansel_extractor.local.support.mention import Mention
from hansel_extractor.local.support.phrases import find_phrase
from hansel_extractor.local.support.ties import Tie, Ties, are_parallel
from hansel_extractor.local.support.witness import Witness
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.values import Value, comparable, likeness


@dataclass(slots=True)
class Finding:
    text: str
    status: ClaimStatus
    ties: list[Tie] = field(default_factory=list)
    note: str = ""
    given: bool = False


class Judge:
    def __init__(self, claims: list[Claim], task: Task, witness: Witness) -> None:
        self.task, self.witness = task, witness
        self._claimed = [fact.value for claim in claims for fact in claim.facts if fact.value]
        self.mentions = cache(self._mentions)
        self.pages_of = cache(self._pages_of)

    def _pages_of(self, passage: Passage) -> set[str | int]:
        return {self.witness.index.pages[page].url or page for page in passage.pages}

    def _mentions(self, fact: Fact) -> list[Mention]:
        if fact.value is None:
            return find_phrase(fact, self.witness)
        found = []
        for passage in self.witness.passages:
            for m in self.witness.values(passage):
                assert m.value
                if how := likeness(fact.value, m.value):
                    found.append(Mention(passage, m.start, m.end, m.first, m.after, m.value, how))
        return found

    def ties(self, fact: Fact, claim: Claim, topic: list[Fact]) -> Ties:
        anchors = anchors_of(fact, claim, topic, self.task)
        subjects = []
        for other, weight in anchors.subjects.items():
            subject = Subject(other, weight)
            for mention in self.mentions(other):
                if mention.likeness == "same" or not other.value:
                    subject.mentions.setdefault(mention.passage, []).append(mention)
                    subject.pages |= self.pages_of(mention.passage)
            if subject.mentions:
                subject.weight /= max(map(len, subject.mentions.values())) ** 0.5
                subjects.append(subject)
        return Ties(anchors.labels, subjects, self._peers(fact), self.pages_of)

    def _peers(self, fact: Fact) -> Callable[[Passage], list[Mention]]:
        @cache
        def peers(passage: Passage) -> list[Mention]:
            if fact.value is None:
                return []
            return [m for m in self.witness.values(passage) if m.value and _could_replace(fact.value, m.value)]

        return peers

    def judge(self, fact: Fact, claim: Claim, topic: list[Fact]) -> Finding:
        ties = self.ties(fact, claim, topic)
        own = sorted((ties.of(m) for m in self.mentions(fact)), key=lambda tie: -tie.strength)
        if fact.value is None or fact.given or fact.casual:
            return Finding(fact.text, "supported" if own else "unsupported", own, given=fact.given)
        own = [tie for tie in own if _is_credible(fact.value, tie)]
        rivals = [
            ties.of(m)
            for passage in self.witness.passages
            for m in ties.contenders(passage)
            if m.value and not any(likeness(value, m.value) for value in self._claimed)
        ]
        rivals.sort(key=lambda tie: -tie.strength)
        standing = [tie for tie in own if not any(_beats(rival, tie) for rival in rivals)]
        if standing:
            exact = [tie for tie in standing if tie.mention.likeness in ("same", "partial")]
            return Finding(fact.text, "supported" if exact else "derived", exact or standing)
        rivals = [r for r in rivals if (any(_beats(r, tie) for tie in own) if own else r.strength >= 0.5)]
        if rivals:
            return Finding(
                fact.text, "contradicted", rivals[:1], f"The page gives {rivals[0].mention.text}, not {fact.text}."
            )
        return Finding(fact.text, "unsupported")


def _could_replace(claimed: Value, shown: Value) -> bool:
    if claimed.kind == "number" and shown.kind == "number":
        return (claimed.step < 1) == (shown.step < 1) and (1500 <= claimed.amount <= 2100) == (
            1500 <= shown.amount <= 2100
        )
    return comparable(claimed, shown)


def _is_credible(value: Value, tie: Tie) -> bool:
    digits = len(f"{abs(value.figure or 0):.10g}".replace(".", "").strip("0"))
    if tie.mention.likeness in ("rounded", "converted"):
        return tie.label >= 0.3 or tie.subject >= 0.55 or digits >= 3
    if value.kind == "date" or (value.kind not in ("number", "ordinal") and tie.mention.likeness == "same"):
        return True
    return digits >= 3 or tie.label >= 0.2 or tie.subject >= 0.7


def _beats(rival: Tie, own: Tie) -> bool:
    if rival.label >= own.label + 0.35 and rival.label >= 1.6 * own.label and rival.subject >= 0.8 * own.subject:
        return True
    return (
        rival.subject >= own.subject + 0.25
        and rival.subject >= 1.6 * own.subject
        and rival.label >= own.label - 0.15
        and are_parallel(rival.mention, own.mention)
    )
