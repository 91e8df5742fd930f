"""What a claim says around a fact: its labels, and the things that it is about."""

import re
from dataclasses import dataclass

from hansel_extractor.local.claims import Claim, Fact
from hansel_extractor.local.claims.names import WEEKDAY
from hansel_extractor.local.claims.vocabulary import ORDINARY, synonyms
from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.search.mention import Mention
from hansel_extractor.local.support.search.witness import Address
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.text.words import content_words
from hansel_extractor.local.values import comparable

_PAUSE = re.compile(r"[,;)]|\b(?:and|with|or|while|but|plus|from|across)\b")
_LONG_WORD = re.compile(r"\b(?!the\b|was\b|are\b|has\b)\w{3,}+|\d+")
_SUPERLATIVES = frozenset(content_words("cheapest lowest highest latest fastest shortest longest"))
_KIND_WORDS = {
    "money": content_words("price cost fare fee"),
    "duration": content_words("time takes"),
    "rating": content_words("rating score"),
    "date": content_words("date"),
}
_LABEL_REACH = 7
_NEIGHBOURS = 10
_CHARACTER_REACH = 150
_MOST_SUBJECTS = 8
_MOST_TASK_WORDS = 40


@dataclass(frozen=True, slots=True)
class Label:
    """A word that says what kind of fact it is, such as "reviews" or "born"."""

    spellings: tuple[str, ...]
    weight: float


@dataclass(slots=True)
class Subject:
    """A name or value that says which item a fact belongs to, and where the pages mention it."""

    fact: Fact
    weight: float
    """How closely it goes with the fact in the answer."""
    precedes: bool
    """Whether the answer has it before the fact."""
    mentions: dict[Passage, list[Mention]]
    addresses: set[Address]
    titles: set[Address]
    """The pages that have it in their title or address, and so are about it."""

    @property
    def share(self) -> float:
        """Its weight, less if pages repeat it and so it singles out no item."""
        return float(self.weight / max(map(len, self.mentions.values())) ** 0.5)


def labels_of(fact: Fact, claim: Claim, case: Case) -> list[Label]:
    """The words near `fact`, or for a bare answer the words of the task."""
    siblings = _siblings(fact, claim)
    weights = dict.fromkeys(content_words(claim.heading), 1.0)
    nearby = [(word.stem, word.start, word.end) for word in claim.words]
    nearby += [
        (s, f.start, f.end)
        for f in claim.names
        if f.casual and f is not fact and not _is_a_name(f, case)
        for s in content_words(f.text)
    ]
    is_only_fact = claim.new_facts == [fact]
    for word, start, end in (entry for entry in nearby if abs(entry[1] - fact.start) <= _CHARACTER_REACH):
        distance = _distance(claim, fact, start, end)
        if (word in _SUPERLATIVES and not siblings) or (is_only_fact and word in case.task.stems):
            distance = min(distance, 2)  # it is what the task asked for, wherever the sentence puts it
        if distance <= _LABEL_REACH and all(distance <= _distance(claim, other, start, end) for other in siblings):
            weights[word] = max(weights.get(word, 0), 1 / (1 + distance / 4))
    if claim.is_bare:
        return task_labels(case)
    for word in _KIND_WORDS.get(fact.value.kind, ()) if fact.value else ():
        if word in weights:
            weights[word] *= 0.35
    return [Label(*pair) for pair in {synonyms(word): weight for word, weight in weights.items()}.items()]


def task_labels(case: Case) -> list[Label]:
    """The words of the task, as weak labels for a value that has none of its own."""
    words = [word for word in case.task.stems if not word.isdecimal()][:_MOST_TASK_WORDS]
    return [Label(spellings, 0.4) for spellings in dict.fromkeys(map(synonyms, words))]


def subjects_of(fact: Fact, claim: Claim, case: Case) -> list[Subject]:
    """The other facts of the claim and its topic, as far as the pages have them."""
    siblings = _siblings(fact, claim)
    competing = [
        other for other in siblings if not ((other.given and other.bound) or forms_a_range(claim, fact, other))
    ]
    is_a_detail = claim.statement.listed or claim.refers_back
    names_its_own = not is_a_detail and any(not name.given and not name.casual for name in claim.names)
    weights = dict.fromkeys(claim.topic, 0.3 if names_its_own and fact.value else 0.7)
    for other in claim.around(fact, _NEIGHBOURS):
        distance = _distance(claim, fact, other.start, other.end)
        if other.kind == "url" or (other.casual and " " not in other.text and not WEEKDAY.fullmatch(other.text)):
            continue
        if other in siblings:
            weights[other] = 1 / (1 + distance / 15) if distance == 0 or not fact.value else 0
        elif all(distance <= _distance(claim, rival, other.start, other.end) for rival in competing):
            weights[other] = 1 / (1 + distance / 20)
        elif not other.value:
            weights[other] = 0.2
    days = [other for other in claim.facts if other.given and other.value and other.value.kind == "date"]
    period, subjects = days if len(days) == 2 else [], []
    for other in sorted(weights, key=lambda other: -weights[other])[:_MOST_SUBJECTS]:
        mentions, addresses = case.whereabouts(other)
        if other.given and other.value is None and " " not in other.text and case.witness.was_typed(other.text):
            weights[other] = min(weights[other], 0.3)  # a word that was searched for heads a whole list, not one item
        if other in period:
            weights[other] = min(weights[other], 0.3)  # the days of a stay are the same for every item
        if mentions and weights[other]:
            subjects.append(
                Subject(
                    other,
                    weights[other],
                    other in claim.topic or other.start < fact.start,
                    mentions,
                    addresses,
                    case.pages_about(other),
                )
            )
    return subjects


def _is_a_name(fact: Fact, case: Case) -> bool:
    return sum(word not in ORDINARY for word in content_words(fact.text)) >= 2 and bool(case.mentions(fact))


def forms_a_range(claim: Claim, fact: Fact, other: Fact) -> bool:
    """Whether two times are the ends of one span, which share their subject."""
    between = claim.statement.text[min(fact.end, other.end) : max(fact.start, other.start)]
    return fact.value is not None and fact.value.kind == "time" and between.strip() in ("-", "–", "to")


def _siblings(fact: Fact, claim: Claim) -> list[Fact]:
    """The claim's other facts of the same kind, which compete with `fact` for the words around them."""
    others = [other for other in claim.around(fact, _NEIGHBOURS // 2) if not other.casual]
    if fact.value is None:
        return [other for other in others if other.value is None and not other.given]
    return [other for other in others if other.value and comparable(fact.value, other.value)]


def _distance(claim: Claim, fact: Fact, start: int, end: int) -> int:
    """The words between `fact` and another part of its statement. A pause counts as several."""
    low, high = (fact.end, start) if start >= fact.end else (end, fact.start)
    text, high = claim.statement.text, min(high, low + 200)
    return len(_LONG_WORD.findall(text, low, high)) + 3 * len(_PAUSE.findall(text, low, high))
