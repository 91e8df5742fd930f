"""Finds the values that a statement asserts, and how it hedges them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from hansel_extractor.local.claims.claim import Bound, Fact
from hansel_extractor.local.claims.names import STREET
from hansel_extractor.local.claims.task import Task
from hansel_extractor.local.claims.vocabulary import ORDINARY
from hansel_extractor.local.text.words import fold, stem
from hansel_extractor.local.values import Value, find_values, same_value

_BOUNDS: dict[Bound, tuple[re.Pattern[str], re.Pattern[str]]] = {
    "under": (
        re.compile(
            r"(?:\b(?:under|below|(?:less|fewer|lower|shorter|cheaper|smaller|no (?:more|longer|louder|heavier|higher))"
            r" than|at most|within(?: an?)?)|[<≤])[\s*]{0,3}\Z"
        ),
        re.compile(r" (?:or (?:less|fewer|under|below|lower|quieter|lighter|cheaper)|and under)\b"),
    ),
    "over": (
        re.compile(
            r"(?:\b(?:over|above|(?:more|greater|higher|longer|larger) than|at least|upwards of|exceed(?:s|ing)?)|[>≥])"
            r"[\s*]{0,3}\Z"
        ),
        re.compile(r"\+| (?:\w{1,12} )?(?:or (?:more|higher|above|better)|(?:and|&) (?:up|above))\b"),
    ),
    "about": (
        re.compile(
            r"(?:\b(?:about|around|approximately|approx\.?|roughly|nearly|almost|close to|some|circa|an estimated)"
            r"|[~≈])[\s*]{0,3}\Z"
        ),
        re.compile(r" or so\b"),
    ),
}
_SPREAD = re.compile(r"\b(?:loan|mortgage|interest|payment|instal|spread|repa[iy]|borrow)")
_DATELINE = re.compile(
    r"(?:\b(?:as of|today|today is|today's date)"
    r"|(?:^|[(,\"\0] ?)(?:accessed|retrieved|viewed|checked|verified|observed)(?: on)?)[,: (]{1,3}(?:the )?\Z"
)
_ENUMERATOR = re.compile(r"\b(?:option|step|result|item|top|first|last|part|example|choice) #?\Z")
_ENDS_LABEL = re.compile(r"\*{0,2}:")
_REQUIREMENT = re.compile(
    r"\b(?:requir|criteri|limit|budget|minimum|maximum|threshold|request|specified|target|filter)"
)
_NAME_BEFORE = re.compile(r"([^\W\d_][\w.]{0,30}+)([ -])\Z")
_NAME_AFTER = re.compile(r"-?[A-Z][a-z]")
_NEXT_NAME = re.compile(r" [A-Z][a-z]")
_FORM_NUMBER = re.compile(r"-[A-Z]{1,2}\b")
_SCORE = re.compile(r"(?:\s?[-–:]\s?| to )\d")
_MONTHS_OF_A_YEAR = re.compile(r"(?:12|twelve) month(?:s|ly)")
_UP_TO = re.compile(r"( and | to | ?[-–] ?)\d[\d.,]{0,20}+")
_COUNTED = re.compile(r" (?!(?:is|was|has|as|does|costs|starts|comes|offers|features|includes)\b)[a-z]{2,30}s\b")


def find_figures(text: str, free: str) -> Iterator[Fact]:
    """The values in `text`. `free` is `text` with NULs over what other facts have taken."""
    folded = fold(free)
    values = find_values(free, folded)
    for value in (_with_unit_of_range(low, high, free) for low, high in zip_longest(values, values[1:])):
        if not _is_in_a_name(value, free):
            written, bound = text[value.start : value.end], bound_of(value, folded)
            yield Fact("value", written, value.start, value.end, value, bound, casual=_is_wording(value, folded))


def _with_unit_of_range(low: Value, high: Value | None, text: str) -> Value:
    """In "between 8 and 25 dollars", the first figure has the unit of the second."""
    if high is None or low.kind != "number" or high.kind == "number":
        return low
    up_to = _UP_TO.match(text, low.end)
    if not up_to or up_to.end(1) != high.start or (up_to[1] == " and " and not text.endswith("etween ", 0, low.start)):
        return low
    whole = find_values(text[low.start : low.end] + text[up_to.end() : high.end])
    is_its_start = len(whole) == 1 and whole[0].kind == high.kind and whole[0].amount < high.amount
    return replace(whole[0], start=low.start, end=low.end) if is_its_start else low


def repeats_the_task(value: Value, bound: Bound | None, text: str, task: Task) -> bool:
    """Where the task asks for under 30 minutes, "under 30 minutes" repeats it, and "takes 30 minutes" is news."""
    stated = [other for other in task.values if same_value(value, other)]
    counted = _COUNTED.match(text, value.end) if value.kind == "number" and bound is None else None
    if counted and not task.has_phrase(counted[0]):  # "3 presets" does not repeat "3 quarts"
        stated = [other for other in stated if other.kind == "number"]
    is_limit = all(bound_of(other, task.folded) in ("over", "under") for other in stated)
    return bool(stated) and (not is_limit or bound is not None or _REQUIREMENT.search(fold(text)) is not None)


def bound_of(value: Value, folded: str) -> Bound | None:
    """How the words around `value` hedge it."""
    if is_a_term(value, folded):
        return None
    for bound, (before, after) in _BOUNDS.items():
        if before.search(folded, max(0, value.start - 24), value.start) or after.match(folded, value.end):
            return bound
    return "over" if "+" in folded[value.start : value.end] else None


def is_a_term(value: Value, folded: str) -> bool:
    """Whether "over" gives the time that something is spread across, as in "a loan over 6 years", and is no bound."""
    is_over_a_time = value.unit in ("mo", "yr") and folded.endswith(" over ", 0, value.start)
    return is_over_a_time and _SPREAD.search(folded, max(0, value.start - 150), value.end + 80) is not None


def _is_wording(value: Value, folded: str) -> bool:
    """Whether a value only helps the answer along: "one of", "2) ", "as of 3 May", "+1 day", "24/7"."""
    before = folded[max(0, value.start - 20) : value.start]
    is_an_enumerator = before.strip() in ("", "(") or (before.endswith(("are (", ": (")) and value.amount == 1)
    if "24/7" in folded[max(0, value.start - 3) : value.start + 4] and value.kind == "number":
        return True
    if value.kind == "number" and is_an_enumerator and folded.startswith(") ", value.end):
        return True
    if value.kind == "duration" and folded[value.start].isalpha() and before.endswith(("the last ", "the past ")):
        return True
    if value.figure == 12 and _MONTHS_OF_A_YEAR.match(folded, value.start) and "year" in folded:
        return True
    if value.kind == "date":
        return _DATELINE.search(before) is not None
    if folded[value.start].isalpha() and (value.kind == "ordinal" or (value.kind == "number" and value.amount <= 1)):
        return True
    if value.kind == "number" and folded[value.start].isalpha() and before.endswith(("these ", "those ", "of the ")):
        return True
    if value.kind == "number" and value.amount <= 20:
        return _ENUMERATOR.search(before) is not None or (
            len(before.split()) == 1 and _ENDS_LABEL.match(folded, value.end) is not None
        )
    return (before.endswith("+") and value.figure == 1) or (before.endswith("× ") and value.amount == 100)


def _is_in_a_name(value: Value, text: str) -> bool:
    """Whether a plain number is part of a name, as in "Apollo 11", "GPT-4" and "3-Game Streak"."""
    if value.kind == "number" and text[value.start : value.end].isdecimal():
        is_house_number = STREET.match(text, value.end) and not 1500 <= value.amount <= 2100
        if is_house_number or _FORM_NUMBER.match(text, value.end):
            return True
    before = _NAME_BEFORE.search(text, max(0, value.start - 32), value.start)
    if before is None or before[1].islower() or value.kind == "money":
        return False
    is_a_word_of_it = value.kind == "number" and text[value.start : value.end].istitle()
    if before[2] == "-" or (is_a_word_of_it and _NEXT_NAME.match(text, value.end)):
        return True
    if value.kind != "number" or not text[value.start : value.end].isdecimal():
        return False
    if _SCORE.match(text, value.end):
        return False
    if _NAME_AFTER.match(text, value.end):
        return True
    opens_sentence = before.start() == 0 and before[1][1:].islower()
    is_word = stem(fold(before[1])) in ORDINARY or (before[1].endswith(".") and len(before[1]) > 4)
    return value.amount < 1000 and not (opens_sentence or is_word or _COUNTED.match(text, value.end))
