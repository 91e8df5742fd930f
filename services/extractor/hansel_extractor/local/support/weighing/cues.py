"""The words and facts that an answer and its task put around a fact, by which its place on a page can be known."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from hansel_extractor.local.claims import Claim, Fact, Word
from hansel_extractor.local.claims.vocabulary import FRAMING, ORDINARY, ROLES, synonyms
from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.weighing.sheet import Spans
from hansel_extractor.local.text.words import content_words
from hansel_extractor.local.values import comparable

Origin = Literal["statement", "heading", "topic", "neighbour", "task"]
ORIGINS: tuple[Origin, ...] = ("statement", "heading", "topic", "neighbour", "task")
MOST_CUES = 32

_MOST_OF_A_STATEMENT = 16
_PAUSE = re.compile(r"[,;()]|\b(?:and|with|or|while|but|plus)\b")
_WORD = re.compile(r"\w++")
_FURTHEST = 200


class Cue(NamedTuple):
    """A word or another fact, and where the pages have it."""

    spans: Spans
    origin: Origin
    fact: Fact | None = None
    stem: str = ""
    is_in_a_name: bool = False
    is_in_task: bool = False
    follows: bool = False
    """Whether the statement has it after the fact. This and the rest describe a cue of the statement."""
    words_between: int = 0
    pauses_between: int = 0
    sibling_between: bool = False
    """Whether another fact of the same sort comes between."""
    sibling_is_nearer: bool = False
    is_a_sibling: bool = False

    @property
    def traits(self) -> dict[str, float]:
        """What the network is told about it."""
        is_near, fact = self.origin == "statement", self.fact
        return {
            **{f"from the {origin}": self.origin == origin for origin in ORIGINS},
            "is a name": fact is not None and fact.value is None,
            "is a long name": fact is not None and fact.value is None and (" " in fact.text or fact.kind != "name"),
            "is a value": fact is not None and fact.value is not None,
            "is a limit": fact is not None and fact.bound is not None,
            "is part of a name": self.is_in_a_name,
            "is in the task": self.is_in_task,
            "is ordinary": self.stem in ORDINARY,
            "is framing": self.stem in FRAMING,
            "is a role": self.stem in ROLES,
            "leads in the claim": is_near and not self.follows,
            "touches in the claim": is_near and self.words_between == self.pauses_between == 0,
            "nearness in the claim": is_near / (1 + self.words_between / 4),
            "pauses in the claim": min(self.pauses_between, 3) / 2,
            "sibling between": self.sibling_between,
            "sibling is nearer": self.sibling_is_nearer,
            "is a sibling": self.is_a_sibling,
        }

    @property
    def promise(self) -> float:
        """A rough weight, by which to pick the places that are worth a closer look."""
        nearness = 1 / (1 + self.words_between / 8) if self.origin == "statement" else _PROMISE[self.origin]
        return nearness * (0.6 if self.stem in FRAMING or self.is_in_a_name or self.sibling_is_nearer else 1)


_PROMISE: dict[Origin, float] = {"heading": 1, "topic": 0.8, "neighbour": 0.25, "task": 0.35}


def cues_of(fact: Fact, claim: Claim, case: Case) -> list[Cue]:
    """The cues that some page has, each once, the most telling first."""
    found: dict[object, Cue] = {}
    own = set(content_words(fact.text))
    for cue in (*_of_statement(fact, claim, case), *_of_setting(claim, case)):
        is_itself = cue.fact.text == fact.text if cue.fact else cue.stem in own and cue.origin != "statement"
        if cue.spans.size and not is_itself:
            found.setdefault(cue.fact.text if cue.fact else synonyms(cue.stem), cue)
    return list(found.values())[:MOST_CUES]


def are_siblings(one: Fact, other: Fact) -> bool:
    """Whether one could stand in the place of the other."""
    if one.value and other.value:
        return comparable(one.value, other.value)
    return one.value is other.value and not other.given and not other.casual


def _of_statement(fact: Fact, claim: Claim, case: Case) -> list[Cue]:
    text = claim.statement.text
    others = [other for other in claim.around(fact, 8) if other.kind != "url" and not (other.value and other.casual)]
    siblings = [other for other in others if are_siblings(fact, other)]

    def between(one: Fact, part: Fact | Word) -> tuple[int, int]:
        low, high = (one.end, part.start) if part.start >= one.end else (part.end, one.start)
        high = min(high, low + _FURTHEST)
        return len(_WORD.findall(text, low, high)), len(_PAUSE.findall(text, low, high))

    def placed(part: Fact | Word) -> Iterator[Cue]:
        words, pauses = between(fact, part)
        rest = [sibling for sibling in siblings if sibling is not part]
        for cue in (
            _of_fact(part, "statement", case) if isinstance(part, Fact) else [_of_word(part.stem, "statement", case)]
        ):
            if cue.spans.size:
                yield cue._replace(
                    follows=part.start > fact.start,
                    words_between=words,
                    pauses_between=pauses,
                    sibling_between=any((s.start > fact.start) != (s.start > part.start) for s in rest),
                    sibling_is_nearer=any(w + 3 * p < words + 3 * pauses for w, p in (between(s, part) for s in rest)),
                    is_a_sibling=part in siblings,
                )

    near: list[Fact | Word] = [word for word in claim.words if abs(word.start - fact.start) <= _FURTHEST]
    cues = [cue for part in [*others, *near] for cue in placed(part)]
    return sorted(cues, key=lambda cue: cue.words_between + 6 * cue.is_in_a_name)[:_MOST_OF_A_STATEMENT]


def _of_setting(claim: Claim, case: Case) -> Iterator[Cue]:
    """What the statement is about without saying so."""
    yield from (_of_word(word, "heading", case) for word in content_words(claim.heading)[:4])
    for fact in claim.topic:
        yield from _of_fact(fact, "topic", case)
    yield from (_of_word(word.stem, "topic", case) for word in (claim.parent.words[-3:] if claim.parent else ()))
    for fact in case.task_facts[:6]:
        yield from _of_fact(fact, "task", case, with_parts=False)
    for fact in case.facts_beside(claim):
        yield from _of_fact(fact, "neighbour", case, with_parts=False)
    in_names = {word for fact in case.task_facts for word in content_words(fact.text)}
    for word in [word for word in case.task.stems if not word.isdecimal()][:MOST_CUES]:
        yield _of_word(word, "task", case)._replace(is_in_a_name=word in in_names)


def _of_word(stem: str, origin: Origin, case: Case) -> Cue:
    return Cue(case.sheet.occurrences(synonyms(stem)), origin, stem=stem, is_in_task=stem in case.task.stems)


def _of_fact(fact: Fact, origin: Origin, case: Case, *, with_parts: bool = True) -> Iterator[Cue]:
    """The fact, and the words of a name, since a page may call the thing by less. A label is only its words."""
    words = [] if fact.value else [word for word in content_words(fact.text) if not word.isdecimal()]
    is_a_label = fact.casual and len(words) == 1
    if not is_a_label:
        yield Cue(case.spans_of(fact), origin, fact, is_in_task=fact.given)
    if is_a_label or (with_parts and len(words) > 1):
        for word in dict.fromkeys([*words[:2], words[-1]]):
            yield _of_word(word, origin, case)._replace(is_in_a_name=not fact.casual)
