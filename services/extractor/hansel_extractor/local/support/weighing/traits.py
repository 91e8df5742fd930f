"""Describes a fact, and each mention in its lineup, as named numbers. A change here calls for new weights."""

import re
from collections.abc import Container, Sequence
from functools import cached_property, lru_cache
from math import log
from operator import itemgetter

from hansel_extractor.local.claims.vocabulary import ORDINARY, synonyms
from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.search.mention import Mention
from hansel_extractor.local.support.tying.holds import DISPLACED
from hansel_extractor.local.support.tying.qualifiers import misfit
from hansel_extractor.local.support.tying.ties import Ties
from hansel_extractor.local.support.weighing.cues import are_siblings
from hansel_extractor.local.support.weighing.sheet import Sheet
from hansel_extractor.local.text.words import FIGURE, STOP_STEMS, shared_start, stems
from hansel_extractor.local.values import Value, likeness

_SORTS = ("name", "quote", "code", "money", "number", "date", "time", "measure")
_SORT_OF = {"money": "money", "number": "number", "ordinal": "number", "date": "date", "time": "time", "age": "date"}
_SETTING = ("text before", "text after", "shape before", "shape after", "edges")
_NAME_TRAITS = (
    "differs in length", "differs in case", "differs in digits", "differs in capitals", "is one word",
    "is a common word", "recurs", "is an address", "shares words", "is ordinary",
)  # fmt: skip
_UNLIKE = dict.fromkeys(("differs in size", "differs in form", *_NAME_TRAITS), 0.0)
_CAPITALIZED, _LOWER_CASE = re.compile("[A-Z]++[a-z]*+"), re.compile("[a-z]++")
_WORDS_BESIDE = 4
_CHARACTERS_BESIDE = 24


class Traits:
    """The traits of one fact of one claim."""

    def __init__(self, ties: Ties, case: Case, sheet: Sheet) -> None:
        fact, claim = ties.fact, ties.claim
        self._ties, self._fact, self._claim, self._case, self._sheet = ties, fact, claim, case, sheet
        text = claim.statement.text
        self._before = stems(text[max(0, fact.start - 60) : fact.start])[::-1][:_WORDS_BESIDE]
        self._after = stems(text[fact.end : fact.end + 60])[:_WORDS_BESIDE]
        self._stems = stems(fact.text)

    @cached_property
    def _other_values(self) -> dict[str, list[Value]]:
        return {
            "claim": [other.value for other in self._claim.around(self._fact, 8) if other.value],
            "answer": [other.value for other in self._case.facts_beside(self._claim) if other.value],
            "task": self._case.task.values,
        }

    @cached_property
    def _other_words(self) -> dict[str, Container[str]]:
        return {
            "claim": set(stems(self._claim.statement.text)).difference(self._stems),
            "answer": self._case.answer_stems.difference(self._stems),
            "task": self._case.task.stems,
        }

    def fact(self) -> dict[str, float]:
        """How the answer puts the fact."""
        fact, claim, value = self._fact, self._claim, self._fact.value
        sort = _SORT_OF.get(value.kind, "measure") if value else fact.kind
        siblings = [other for other in claim.around(fact, 4) if are_siblings(fact, other)]
        return {
            **{f"is a {each}": sort == each for each in _SORTS},
            "is bare": not claim.words and not claim.parent,
            "is alone": claim.new_facts == [fact],
            "has siblings": min(len(siblings), 3) / 2,
            "is in a list": any(0 < max(s.start - fact.end, fact.start - s.end) <= len(", and ") for s in siblings),
            "opens the claim": not self._before,
            "is hedged": fact.bound is not None,
            "is spelt out": value is not None and not _has_digits(fact.text),
            "length": min(value.digits if value else len(self._stems), 5) / 3,
        }

    def place(self, mention: Mention) -> dict[str, float]:
        """What its surroundings say for a mention. Nothing here may tell whether it is the claimed one."""
        passage, plain = mention.passage, mention.passage.plain
        before = passage.stems[max(0, mention.first - _WORDS_BESIDE) : mention.first][::-1]
        after = passage.stems[mention.after : mention.after + _WORDS_BESIDE]
        start, end = passage.line_at(mention.start, 120)
        follows_another_word = self._is_foreign(before)
        return {
            **self._tie(mention),
            "same words before": shared_start(before, self._before) / 2,
            "same words after": shared_start(after, self._after) / 2,
            "is qualified otherwise": misfit(self._fact, self._claim, self._case.task.folded, mention) is not None,
            "opens a line": mention.start == start,
            "ends a line": mention.end >= end - 1,
            "is in prose": end - start - (mention.end - mention.start) > 70,
            "has another word before": follows_another_word and mention.start > start,
            "has another word after": plain.startswith(" ", mention.end) and self._is_foreign(after),
            "has another label": follows_another_word and plain.endswith((": ", ":\n", ': "'), 0, mention.start),
            "opens a sentence": plain.endswith((". ", "! ", "? "), 0, mention.start),
            "is in an extract": passage.source == "extracted",
            "is in a heading": passage.source in ("title", "url"),
            "is on the last page": self._sheet.page_of[passage] == self._sheet.last_page,
        }

    def resemblance(self, mention: Mention, own: Sequence[Mention]) -> dict[str, float]:
        """How easily a mention is taken for the claimed fact, and whether the answer has another use for it."""
        claimed, shown = self._fact.value, mention.value
        others = [other for other in own if other is not mention]
        ours, theirs = _setting(mention), list(map(_setting, others))
        gap = min(
            (abs(other.first - mention.first) for other in others if other.passage is mention.passage), default=-1
        )
        return {
            **_UNLIKE,
            **(self._as_a_value(claimed, shown) if claimed and shown else self._as_a_name(mention)),
            "is inexact": mention.likeness == "partial",
            "is rounded": mention.likeness in ("rounded", "converted"),
            **{f"same {name}": any(ours[n] == each[n] != "" for each in theirs) for n, name in enumerate(_SETTING)},
            "same passage": gap >= 0,
            "close to its own": 1 / (1 + gap / 6) if gap >= 0 else 0,
            "near its own": 1 / (1 + gap / 60) if gap >= 0 else 0,
        }

    def _tie(self, mention: Mention) -> dict[str, float]:
        """What the rules on labels and list items make of it."""
        tie = self._ties.of(mention)
        labels = [label.weight * closeness for label, closeness in zip(self._ties.labels, tie.closeness, strict=True)]
        holds = list(zip(self._ties.subjects, tie.holds, strict=True))
        names = [(subject.share, hold) for subject, hold in holds if subject.fact.value is None]
        values = [hold for subject, hold in holds if subject.fact.value]
        return {
            "labels": min(tie.label, 2),
            "best label": 2 * max(labels, default=0),
            "subjects": 2 * tie.subject,
            "hold of the rarest name": 2 * max(names, key=itemgetter(0), default=(0, 0))[1],
            "displaced from a name": any(hold == DISPLACED for _, hold in names),
            "hold of values": sum(values) / max(1, len(values)),
            "displaced from a value": DISPLACED in values,
        }

    def _as_a_value(self, claimed: Value, shown: Value) -> dict[str, float]:
        return {
            "differs in size": min(abs(log((abs(claimed.amount) + 1) / (abs(shown.amount) + 1))), 6) / 2,
            "differs in form": claimed.unit != shown.unit or (claimed.step < 1) != (shown.step < 1),
            **{f"is in the {part}": any(likeness(v, shown) for v in each) for part, each in self._other_values.items()},
        }

    def _as_a_name(self, mention: Mention) -> dict[str, float]:
        claimed, shown, words = self._fact.text, mention.text, mention.words_within(0) or [""]
        is_one_word = len(words) == 1 and shown.istitle()

        def share_in(said: Container[str]) -> float:
            return sum(word in said for word in words) / len(words)

        return {
            "differs in length": abs(log(len(words) / max(1, len(self._stems)))),
            "differs in case": shown.isupper() != claimed.isupper(),
            "differs in digits": _has_digits(shown) != _has_digits(claimed),
            "differs in capitals": abs(_capitals(shown) - _capitals(claimed)),
            "is one word": is_one_word,
            "is a common word": is_one_word and mention.passage.plain.find(f" {shown.lower()}", 0, 50_000) >= 0,
            "recurs": log(max(1, min(len(mention.passage.positions.get(word, ())) for word in words))) / 2,
            "is an address": "www." in shown or "://" in shown,
            "shares words": share_in(self._stems),
            "is ordinary": share_in(ORDINARY),
            **{f"is in the {part}": share_in(each) for part, each in self._other_words.items()},
        }

    def _is_foreign(self, words: list[str]) -> bool:
        """Whether the first of these words carries meaning, and neither the answer nor the task has it."""
        if not words or not words[0].isalpha() or words[0] in STOP_STEMS:
            return False
        return not any(word in self._case.answer_stems or word in self._case.task.stems for word in synonyms(words[0]))


def _setting(mention: Mention) -> tuple[str, ...]:
    """How it is set on its page. The same field of two items is set alike."""
    plain = mention.passage.plain
    before = plain[max(0, mention.start - _CHARACTERS_BESIDE) : mention.start]
    return _setting_between(before, plain[mention.end : mention.end + _CHARACTERS_BESIDE])


@lru_cache(maxsize=256)
def _setting_between(before: str, after: str) -> tuple[str, ...]:
    before, after = FIGURE.sub("0", before), FIGURE.sub("0", after)
    return before[-6:], after[:6], _shape(before)[-3:], _shape(after)[:3], _shape(before[-1:] + after[:1])


def _shape(text: str) -> str:
    return _LOWER_CASE.sub("a", _CAPITALIZED.sub("A", text))


def _has_digits(text: str) -> bool:
    return FIGURE.search(text) is not None


def _capitals(text: str) -> float:
    words = text.split()
    return sum(word[0].isupper() for word in words) / max(1, len(words))
