"""Rules on an answer that picks one of two things which the task compares in time: "Which is older, A or B?"."""

import re
from collections.abc import Iterator
from itertools import pairwise

from hansel_extractor.local.claims import Claim, Fact
from hansel_extractor.local.claims.vocabulary import synonyms
from hansel_extractor.local.support.case import Case, sort_of
from hansel_extractor.local.support.rules.ruling import Ruling, shown_input
from hansel_extractor.local.support.search.mention import Mention
from hansel_extractor.local.support.tying.ties import Tie
from hansel_extractor.local.text.words import content_words, fold
from hansel_extractor.local.values import Value

_COMPARISON = re.compile(
    r"\b(?:(?:is|was) (?:the )?(?P<age>older|younger|newer)"
    r"|(?P<event>born|[a-z]{2,12}ed) (?P<order>first|earlier|later|(?:more|most) recently))(?=[,:?])"
)
_EARLIER = ("older", "first", "earlier")
_LATER = ("younger", "newer", "later", "last")
_BEGINNINGS = "born founded built opened"
_OR = re.compile(r"[\"”']?,? or (?:the )?[\"“']?")
_NEGATION = re.compile(r"\b(?:not|neither|same|after|before)\b|n't")
_REACH = 40
_FROM_THE_EVENT = 8


def rule_on_pick(claim: Claim, case: Case) -> Ruling | None:
    """Whether the pages' dates for both things favour the one that the answer names. None if they lack either."""
    asked = _COMPARISON.search(case.task.folded) if claim is case.claims[0] else None
    options = _options(case) if asked else []
    telling = {option: _telling_word(option, options) for option in options}
    named = [option for option, word in telling.items() if word in case.answer_stems]
    if not (asked and all(telling.values())) or len(named) != 1:
        return None
    wants_the_earlier = (asked["age"] or asked["order"]) in _EARLIER
    said = fold(claim.statement.text)
    if _NEGATION.search(said) or any(word in said for word in (_LATER if wants_the_earlier else _EARLIER)):
        return None  # it names the other one, and says so
    pick, other = sorted(options, key=lambda option: option not in named)
    ours, theirs = _date_of(pick, other, asked["event"], case), _date_of(other, pick, asked["event"], case)
    if not (ours and theirs and (gap := _gap(ours, theirs))):
        return None
    return Ruling(
        Fact("words", pick.text, 0, len(claim.statement.text)),
        "derived" if (gap < 0) == wants_the_earlier else "contradicted",
        note=f"The pages give {ours.text} for {pick.text}, and {theirs.text} for {other.text}.",
        inputs=[shown_input(Tie(date, subject=1)) for date in (ours, theirs)],
    )


def _options(case: Case) -> list[Fact]:
    """The two names on either side of the task's only "or"."""
    names = [fact for fact in case.task_facts if fact.kind in ("name", "quote")]
    pairs = [pair for pair in pairwise(names) if _OR.fullmatch(case.task.text, pair[0].end, pair[1].start)]
    return list(pairs[0]) if len(pairs) == 1 else []


def _telling_word(option: Fact, options: list[Fact]) -> str | None:
    """The last word that tells it from the other, as an answer may give a surname alone."""
    others = {word for other in options if other is not option for word in content_words(other.text)}
    return next((word for word in reversed(content_words(option.text)) if word not in others), None)


def _date_of(option: Fact, other: Fact, event: str | None, case: Case) -> Mention | None:
    """The date of the event, or else of the thing's beginning, if the pages agree on one."""
    dates = list(_dates_after(option, other, event, case))
    return dates[0] if dates and not any(_gap(*pair) for pair in pairwise(dates)) else None


def _dates_after(option: Fact, other: Fact, event: str | None, case: Case) -> Iterator[Mention]:
    """For each text, the first date that follows the name and then a word for the event."""
    cues = {word for stem in content_words(event or _BEGINNINGS) for word in synonyms(stem)}
    for passage, (name, *_) in case.whereabouts(option)[0].items():
        rivals = (each.first for each in case.whereabouts(other)[0].get(passage, ()) if each.first > name.first)
        end = min(name.after + _REACH, next(rivals, len(passage.stems)))
        for date in (each for each in case.witness.values(passage, _has_a_year) if name.after <= each.first < end):
            opens_a_life = event in (None, "born") and passage.plain.startswith((" –", "–"), date.end)
            if opens_a_life or cues.intersection(
                passage.stems[max(name.after, date.first - _FROM_THE_EVENT) : date.first]
            ):
                yield date
                break


def _has_a_year(value: Value) -> bool:
    return sort_of(value) == "year" or (value.kind == "date" and value.date_parts[0] > 0)


def _gap(one: Mention, other: Mention) -> float:
    """Above 0 if the first date is the later, as far as both go."""
    values = (each.value for each in (one, other) if each.value)
    ones, others = (value.date_parts if value.kind == "date" else (value.amount,) for value in values)
    return next((a - b for a, b in zip(ones, others, strict=False) if a and b and a != b), 0)
