"""Rules on an answer that picks one of two things which the task compares: "Which is older, A or B?"."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from hansel_extractor.local.claims import Claim, Fact
from hansel_extractor.local.claims.vocabulary import synonyms
from hansel_extractor.local.support.case import Case, sort_of
from hansel_extractor.local.support.rules.ruling import Ruling, shown_input
from hansel_extractor.local.support.search.mention import Mention
from hansel_extractor.local.support.tying.ties import Tie
from hansel_extractor.local.text.words import content_words
from hansel_extractor.local.values import Value, comparable


class Scale(NamedTuple):
    """What a comparative measures, and which end of it wins."""

    kind: str
    least_wins: bool


_SCALES = {
    Scale("date", least_wins=True): r"older|oldest|earlier|first(?=[,:?]| in\b)",
    Scale("date", least_wins=False): r"younger|youngest|newer|later(?=[,:?])|(?:more|most) recent(?:ly)?",
    Scale("money", least_wins=True): r"cheaper|less expensive|costs less",
    Scale("money", least_wins=False): r"dearer|pricier|more expensive|costs more",
    Scale("length", least_wins=False): r"taller",
    Scale("rating", least_wins=False): r"(?:better|higher)[ -]rat(?:ed|ing)|rated higher",
}
_COMPARATIVE = re.compile("|".join(rf"\b({pattern})" for pattern in _SCALES.values()))
_OR = re.compile(r"[\"”']?,? or (?:the )?[\"“']?")
_EVENT = re.compile(r"\b(?:born|died|[a-z]{2,12}ed)\b(?= (?:first|earlier|later|more recently|most recently))")
_NEGATION = re.compile(r"\b(?:not|neither|same)\b|n't")
_REACH = 40


def rule_on_pick(claim: Claim, case: Case) -> Ruling | None:
    """Whether the pages' figures for both things favour the one that the answer names. None if they lack either."""
    comparative = _COMPARATIVE.search(case.task.folded) if claim is case.claims[0] else None
    options = _options(case) if comparative else []
    telling = {option: _telling_word(option, options) for option in options}
    named = [option for option, word in telling.items() if word in case.answer_stems]
    if not (comparative and all(telling.values())) or len(named) != 1 or _NEGATION.search(claim.statement.text):
        return None
    scale = list(_SCALES)[(comparative.lastindex or 1) - 1]
    pick, other = sorted(options, key=lambda option: option not in named)
    ours, theirs = _figure_of(pick, other, scale, case), _figure_of(other, pick, scale, case)
    if not (ours and theirs and ours.value and theirs.value and (gap := _gap(ours.value, theirs.value))):
        return None
    note = f"The pages give {ours.text} for {pick.text}, and {theirs.text} for {other.text}."
    inputs = [shown_input(Tie(figure, subject=1)) for figure in (ours, theirs)]
    fact = Fact("words", pick.text, 0, len(claim.statement.text))
    return Ruling(fact, "derived" if (gap < 0) == scale.least_wins else "contradicted", note=note, inputs=inputs)


def _options(case: Case) -> list[Fact]:
    """The two names on either side of the task's only "or"."""
    names = [fact for fact in case.task_facts if fact.kind in ("name", "quote")]
    pairs = [pair for pair in pairwise(names) if _OR.fullmatch(case.task.text, pair[0].end, pair[1].start)]
    return list(pairs[0]) if len(pairs) == 1 else []


def _telling_word(option: Fact, options: list[Fact]) -> str | None:
    """The last word that tells it from the other, as an answer may give a surname alone."""
    others = {word for other in options if other is not option for word in content_words(other.text)}
    return next((word for word in reversed(content_words(option.text)) if word not in others), None)


def _figure_of(option: Fact, other: Fact, scale: Scale, case: Case) -> Mention | None:
    """The figure that the pages put after its name, if they agree on one."""
    figures = list(_figures_after(option, other, scale, case))
    agrees = all(one.value and two.value and not _gap(one.value, two.value) for one, two in pairwise(figures))
    return figures[0] if figures and agrees else None


def _figures_after(option: Fact, other: Fact, scale: Scale, case: Case) -> Iterator[Mention]:
    """For each text, the first figure on the scale that follows the name, and the event if the task names one."""
    event = _EVENT.search(case.task.folded)
    cues = (
        {word for stem in content_words(event[0]) for word in synonyms(stem)} if event and event[0] != "born" else None
    )
    for passage, names in case.whereabouts(option)[0].items():
        name = names[0]
        rivals = (each.first for each in case.whereabouts(other)[0].get(passage, ()) if each.first > name.first)
        end = min(name.after + _REACH, next(rivals, len(passage.stems)))
        figures = case.witness.values(passage, lambda value: _is_on(scale, value)) if passage.source != "url" else []
        within = (figure for figure in figures if name.after <= figure.first < end)
        cued = (each for each in within if cues is None or cues.intersection(passage.stems[name.after : each.first]))
        if figure := next(cued, None):
            yield figure


def _is_on(scale: Scale, value: Value) -> bool:
    if scale.kind == "date":
        return sort_of(value) == "year" or (value.kind == "date" and value.date_parts[0] > 0)
    return value.kind == scale.kind


def _gap(one: Value, other: Value) -> float:
    """How far the first lies above the second, as far as both go. It is 0 for two that cannot be compared."""
    if "date" not in (one.kind, other.kind):
        return one.amount - other.amount if comparable(one, other) else 0
    ones, others = (value.date_parts if value.kind == "date" else (value.amount,) for value in (one, other))
    return next((a - b for a, b in zip(ones, others, strict=False) if a and b and a != b), 0)
