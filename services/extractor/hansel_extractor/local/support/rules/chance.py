"""Tells a page that shows a claimed value from one that has the same digits by chance."""

import re

from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.search.mention import Mention
from hansel_extractor.local.support.tying.holds import DISTANT, NEAR, SAME_PAGE
from hansel_extractor.local.support.tying.rivals import pooled
from hansel_extractor.local.support.tying.ties import Tie, Ties
from hansel_extractor.local.support.weighing.scales import Weighing
from hansel_extractor.local.text.words import STOP_WORDS, content_words, fold, stems, words
from hansel_extractor.local.values import Value
from hansel_extractor.local.values.units import UNITS

_DOWNWARDS = re.compile(
    r"\b(?:below|under|less|lower|fewer|down|off|f[ae]ll|drop|los[st]|declin|decreas|reduc|cut|sav|discount)"
)
_BEFORE_A_DAY = re.compile(r"(?:\b(?:on|by|until|from|to)|day,?) the \Z")
_THINGS = re.compile(r"\** (?:[a-z]{2,20} )?[a-z]{2,30}s\b")
_RANK_IN_A_LIST = re.compile(r"^\d{1,2}\. ", re.MULTILINE)
_NOUNS = re.compile(r" ([a-z]{3,20})(?: [a-z]{3,20})?")
_OFTEN_UNSAID = ("money", "rating", "percent", "temperature", "date")
_MOST_WEIGHED = 30
_SIZES = ("data", "mass", "length", "volume", "area")
_RESULT_WORDS = frozenset(content_words("save difference"))
"""A bare answer to a task with one of these is a result, which a price of the same size does not show."""


def credible_ties(value: Value, ties: Ties, weighing: Weighing, case: Case) -> list[Tie]:
    """The best mentions of the value, strongest first."""
    passages = set(ties.best_passages(mention.passage for mention in case.mentions(ties.fact)))
    mentions = [
        mention for mention in case.mentions(ties.fact) if mention.passage in passages and _is_meant(mention, ties)
    ]
    may_be_contested = weighing.is_open and not ties.fact.given
    own = pooled([ties.of(mention) for mention in (mentions if may_be_contested else ties.likeliest(mentions))])
    own = [tie for tie in own if is_credible(value, tie, ties)] or [
        tie for tie in own if weighing.is_for and not _is_of_another_unit(value, tie, ties)
    ]
    if ties.claim.is_bare and (asked := _RESULT_WORDS.intersection(case.task.stems)):
        own = [tie for tie in own if asked.intersection(tie.mention.words_within(6))]
    if exact_ties(own):
        own = [tie for tie in own if tie.mention.likeness != "rounded" or tie.subject >= SAME_PAGE]
    if (
        value.kind == "date"
        and all(mention.likeness == "partial" for mention in mentions)
        and _has_other_year(value, case)
    ):
        return []
    return sorted(own, key=lambda tie: -tie.strength)[:_MOST_WEIGHED]


def _is_meant(mention: Mention, ties: Ties) -> bool:
    """Whether the claim's wording allows for a value of another form: 14% for -14%, or 18th for a date."""
    claimed, shown, text = ties.fact.value, mention.value, ties.claim.statement.text
    assert claimed is not None
    assert shown is not None
    if claimed.kind == shown.kind and shown.amount < 0 < claimed.amount:
        reach = len(text) if claimed.kind == "percent" else 20
        return _DOWNWARDS.search(fold(text), max(0, ties.fact.start - reach), ties.fact.end + reach) is not None
    is_a_count = claimed.kind == "number" and claimed.step == 1 and claimed.amount < 100 and not ties.fact.bound
    if is_a_count and mention.likeness == "rounded":  # a rating of 4.6 is not "5 modules"
        line = mention.passage.line_at(mention.start, 24)
        return not ties.claim.is_bare and not ties.words.isdisjoint(mention.passage.stems_between(*line))
    if claimed.kind == "number" and _RANK_IN_A_LIST.match(mention.passage.plain, mention.start):
        return _THINGS.match(text, ties.fact.end) is None
    if (claimed.kind, shown.kind) == ("ordinal", "date"):
        return _BEFORE_A_DAY.search(fold(text[: ties.fact.start])) is not None
    return (claimed.kind, shown.kind) != ("duration", "time") or not any(map(str.isalpha, mention.text))


def exact_ties(ties: list[Tie]) -> list[Tie]:
    return [tie for tie in ties if tie.mention.likeness in ("same", "partial")]


def is_credible(value: Value, tie: Tie, ties: Ties) -> bool:
    """Whether a match is too good for chance. The commoner a figure, the more the words around it must agree."""
    how = tie.mention.likeness
    if ties.claim.is_bare and value.kind == "number" and _digits(value) <= (4 if value.amount < 10_000 else 3):
        return tie.label >= 0.3 or ties.words_around(tie.mention) >= min(2, len(ties.words))
    if _is_of_another_unit(value, tie, ties):
        return False
    if value.kind == "date" or (how == "same" and value.kind not in ("number", "ordinal")):
        return True
    digits = _digits(value)
    if how in ("rounded", "converted"):
        return tie.label >= 0.4 or max(tie.holds, default=0) >= NEAR or digits >= 3
    if tie.label >= 0.2 or digits >= 4 or tie.subject >= NEAR or max(tie.holds, default=0) >= 0.9:
        return True
    if digits == 3:
        return tie.subject >= DISTANT or not ties.subjects
    is_year = 1500 <= value.amount <= 2100
    return is_year or (digits == 2 and max(tie.holds, default=0) >= SAME_PAGE)


def _is_of_another_unit(value: Value, tie: Tie, ties: Ties) -> bool:
    """Whether a small figure is the page's only in its digits: "2 hours" in "2 leeks", or "serves 2" in "2 cups"."""
    mention, shown = tie.mention, tie.mention.value
    if shown is None or mention.likeness != "partial" or _digits(value) > 2 or abs(value.figure or 0) >= 100:
        return _lacks_its_unit(value, tie)
    if shown.kind == "number":
        after = _NOUNS.match(mention.passage.folded, mention.end)
        nouns = after[0] if after and after[1] not in STOP_WORDS else ""
        line = mention.passage.folded[slice(*mention.passage.line_at(mention.start, 20))]
        is_its_noun = not nouns or value.kind in _kinds_named(line) or ties.words.intersection(stems(nouns))
        return (not is_its_noun and tie.label < 0.6) or _lacks_its_unit(value, tie)
    is_an_age = shown.unit == "yr" and mention.passage.folded.startswith(("-old", " old", " of age"), mention.end)
    may_go_unsaid = shown.kind in _OFTEN_UNSAID or is_an_age or ties.claim.is_bare
    said = fold(ties.claim.statement.text)
    is_named = shown.kind in _kinds_named(said) or (shown.unit and said.startswith(f" {shown.unit}", ties.fact.end))
    return value.kind == "number" and not (may_go_unsaid or is_named) and tie.label < 0.6


def _kinds_named(folded: str) -> set[str]:
    return {UNITS[word].kind for word in words(folded) if len(word) > 1 and word != "in" and word in UNITS}


def _lacks_its_unit(value: Value, tie: Tie) -> bool:
    """Whether a round figure is taken for a size whose unit its page never has, as any footnote's 1 would for 1 TB."""
    passage, shown = tie.mention.passage, tie.mention.value
    is_a_plain_figure = shown is not None and shown.kind == "number" and value.kind in _SIZES and value.digits == 1
    return is_a_plain_figure and (value.kind == "data" or tie.label < 0.5) and value.unit not in passage.positions


def _digits(value: Value) -> int:
    """How many digits of a figure tell it from others. A decimal point counts as one, and so do thousands."""
    return value.digits + (value.step < 1 or (value.figure or 0) > 2100)


def _has_other_year(value: Value, case: Case) -> bool:
    dates = (m.value.date_parts for m in case.witness.values_near(value) if m.value and m.value.kind == "date")
    return any(parts[0] and parts[1:] == value.date_parts[1:] for parts in dates)
