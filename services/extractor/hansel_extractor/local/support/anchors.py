"""What a claim says around a fact: its label, and the things that it is about."""

import re
from dataclasses import dataclass, field

from hansel_extractor.local.claims import Claim, Fact
from hansel_extractor.local.claims.task import Task
from hansel_extractor.local.claims.vocabulary import synonyms
from hansel_extractor.local.support.mention import Mention
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.text.words import content_words
from hansel_extractor.local.values import comparable

_PAUSE = re.compile(r"[,;()]|\b(?:and|with|or|while|but|plus|from)\b")
_WORD = re.compile(r"\w+")
_LABEL_REACH = 7


@dataclass(slots=True)
class Subject:
    """A name or value that says which item a fact belongs to, and where the pages mention it."""

    fact: Fact
    weight: float
    mentions: dict[Passage, list[Mention]] = field(default_factory=dict)
    pages: set[str | int] = field(default_factory=set)


@dataclass(slots=True)
class Anchors:
    """The surroundings of a fact in the answer, each weighted by how closely it goes with the fact."""

    labels: dict[tuple[str, ...], float]
    """Each word that says what kind of fact it is, with its synonyms."""
    subjects: dict[Fact, float]


def anchors_of(fact: Fact, claim: Claim, topic: list[Fact], task: Task) -> Anchors:
    """The anchors of `fact`. `topic` is what the answer was last about, for a claim that names nothing itself."""
    text = claim.statement.text
    siblings = [other for other in claim.facts if other is not fact and _are_alike(fact, other)]

    def is_closest(start: int, end: int) -> bool:
        own = _distance(text, fact, start, end)
        return all(own <= _distance(text, sibling, start, end) for sibling in siblings)

    labels: dict[str, float] = dict.fromkeys(content_words(claim.statement.label), 1.0)
    nearby = [(word.stem, word.start, word.end) for word in claim.words]
    nearby += [(s, f.start, f.end) for f in claim.facts if f.casual and not f.value for s in content_words(f.text)]
    for word, start, end in nearby:
        distance = _distance(text, fact, start, end)
        if distance <= _LABEL_REACH and is_closest(start, end):
            labels[word] = max(labels.get(word, 0), 1 / (1 + distance / 3))
    if not labels and not claim.words:
        labels = dict.fromkeys(task.stems, 0.4)

    subjects: dict[Fact, float] = {}
    for other in claim.facts:
        if other is not fact and other.kind != "url" and not (other in siblings and fact.value):
            weight = 1 / (1 + _distance(text, fact, other.start, other.end) / 15)
            if other in siblings or is_closest(other.start, other.end):
                subjects[other] = weight
            elif not other.value:
                subjects[other] = weight / 4
    if not any(not other.value and not other.casual for other in subjects):
        subjects |= {other: 0.7 for other in topic if other is not fact and other not in subjects}
    return Anchors({synonyms(word): weight for word, weight in labels.items()}, subjects)


def _are_alike(one: Fact, other: Fact) -> bool:
    if one.value and other.value:
        return comparable(one.value, other.value) and not other.casual
    return not one.value and not other.value and not other.given and not other.casual


def _distance(text: str, fact: Fact, start: int, end: int) -> float:
    """The words between `fact` and another part of its statement. A pause counts as several."""
    between = text[fact.end : start] if start >= fact.end else text[end : fact.start]
    return len(_WORD.findall(between[:400])) + 2 * len(_PAUSE.findall(between[:400]))
