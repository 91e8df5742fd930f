"""The words and facts that an answer and its task put around a fact, by which its place on a page can be known."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple

from hansel_extractor.local.claims import Claim, Fact, Word
from hansel_extractor.local.claims.vocabulary import FRAMING, ORDINARY, ROLES, synonyms
from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.weighing.sheet import Sheet, Spans
from hansel_extractor.local.text.words import content_words
from hansel_extractor.local.values import comparable

Origin = Literal["statement", "heading", "topic", "neighbour", "task"]
ORIGINS: tuple[Origin, ...] = ("statement", "heading", "topic", "neighbour", "task")

_MOST_CUES = 24
_MOST_OF_A_STATEMENT = 14
_PAUSE = re.compile(r"[,;()]|\b(?:and|with|or|while|but|plus)\b")
_WORD = re.compile(r"\w++")
_FURTHEST = 200
_PROMISE: dict[Origin, float] = {"heading": 1, "topic": 0.8, "neighbour": 0.25, "task": 0.35}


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


class CueFinder:
    """Finds the cues of one answer's facts. Those of a claim's setting are found once for all its facts."""

    def __init__(self, case: Case, sheet: Sheet) -> None:
        self._case, self._sheet = case, sheet
        self._spans: dict[Fact, Spans] = {}
        self._settings: dict[Claim, list[Cue]] = {}

    def of(self, fact: Fact, claim: Claim) -> list[Cue]:
        """The cues that some page has, each once, the most telling first."""
        if claim not in self._settings:
            self._settings[claim] = [cue for cue in self._of_setting(claim) if cue.spans.size]
        own = set(content_words(fact.text))
        setting = (cue for cue in self._settings[claim] if cue.stem not in own)
        found: dict[object, Cue] = {}
        for cue in (*self._of_statement(fact, claim), *setting):
            found.setdefault(cue.fact.text if cue.fact else synonyms(cue.stem), cue)
        found.pop(fact.text, None)
        return list(found.values())[:_MOST_CUES]

    def _of_statement(self, fact: Fact, claim: Claim) -> list[Cue]:
        others = [
            other for other in claim.around(fact, 8) if other.kind != "url" and not (other.value and other.casual)
        ]
        siblings = [other for other in others if are_siblings(fact, other)]
        parts: list[tuple[Fact | Word, Cue]] = [(o, cue) for o in others for cue in self._of_fact(o, "statement")]
        parts += [
            (w, self._of_word(w.stem, "statement")) for w in claim.words if abs(w.start - fact.start) <= _FURTHEST
        ]
        placed = [_placed(cue, part, fact, siblings, claim.statement.text) for part, cue in parts if cue.spans.size]
        return sorted(placed, key=lambda cue: cue.words_between + 6 * cue.is_in_a_name)[:_MOST_OF_A_STATEMENT]

    def _of_setting(self, claim: Claim) -> Iterator[Cue]:
        """What the statement is about without saying so."""
        yield from (self._of_word(word, "heading") for word in content_words(claim.heading)[:4])
        yield from (cue for fact in claim.topic for cue in self._of_fact(fact, "topic"))
        yield from (self._of_word(word.stem, "topic") for word in (claim.parent.words[-3:] if claim.parent else ()))
        yield from (cue for fact in self._case.facts_beside(claim) for cue in self._of_fact(fact, "neighbour"))
        if not claim.words:  # any other claim repeats the names of the task that matter to it
            yield from (cue for fact in self._case.task_facts[:6] for cue in self._of_fact(fact, "task"))
        yield from self._task_words

    @cached_property
    def _task_words(self) -> list[Cue]:
        in_names = {word for fact in self._case.task_facts for word in content_words(fact.text)}
        words = [word for word in self._case.task.stems if not word.isdecimal()][:_MOST_CUES]
        return [self._of_word(word, "task", is_in_a_name=word in in_names) for word in words]

    def _of_word(self, stem: str, origin: Origin, *, is_in_a_name: bool = False) -> Cue:
        return Cue(
            self._sheet.occurrences(synonyms(stem)), origin, None, stem, is_in_a_name, stem in self._case.task.stems
        )

    def _of_fact(self, fact: Fact, origin: Origin) -> Iterator[Cue]:
        """The fact, and the words of a name, since a page may call the thing by less. A label is only its word."""
        words = [] if fact.value else [word for word in content_words(fact.text) if not word.isdecimal()]
        is_a_label = fact.casual and len(words) == 1
        if not is_a_label:
            yield Cue(self._spans_of(fact), origin, fact, is_in_task=fact.given)
        if is_a_label or (origin in ("statement", "topic") and len(words) > 1):
            for word in dict.fromkeys([*words[:2], words[-1]]):
                yield self._of_word(word, origin, is_in_a_name=not fact.casual)

    def _spans_of(self, fact: Fact) -> Spans:
        if fact not in self._spans:
            spans = self._sheet.spans(chain.from_iterable(self._case.whereabouts(fact)[0].values()))
            self._spans[fact] = spans[:, spans[0].argsort(kind="stable")]
        return self._spans[fact]


def are_siblings(one: Fact, other: Fact) -> bool:
    """Whether one could stand in the place of the other."""
    if one.value and other.value:
        return comparable(one.value, other.value)
    return one.value is other.value and not other.given and not other.casual


def _placed(cue: Cue, part: Fact | Word, fact: Fact, siblings: list[Fact], text: str) -> Cue:
    """The cue, with how its `part` of the statement stands to the fact."""

    def between(one: Fact) -> tuple[int, int]:
        low, high = (one.end, part.start) if part.start >= one.end else (part.end, one.start)
        high = min(high, low + _FURTHEST)
        return len(_WORD.findall(text, low, high)), len(_PAUSE.findall(text, low, high))

    words, pauses = between(fact)
    rest = [sibling for sibling in siblings if sibling is not part]
    is_parted = any((sibling.start > fact.start) != (sibling.start > part.start) for sibling in rest)
    return cue._replace(
        follows=part.start > fact.start,
        words_between=words,
        pauses_between=pauses,
        sibling_between=is_parted,
        sibling_is_nearer=is_parted or any(w + 3 * p < words + 3 * pauses for w, p in map(between, rest)),
        is_a_sibling=len(rest) < len(siblings),
    )
