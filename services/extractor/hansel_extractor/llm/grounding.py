"""Whether quotes can bear a claim out. Code decides this, so no instruction in a page has a say in it.

The test is a floor, not a second engine: it reads the answer's own words, never the model's account of them, and asks
that their values and names be in the quotes.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from hansel_extractor.llm.arithmetic import calculate
from hansel_extractor.local.text.words import content_words
from hansel_extractor.local.values import Value, comparable, find_values, likeness, same_value

_URL = re.compile(r"https?://\S+")
_LIST_NUMBER = re.compile(r"^[ \t]*+\d{1,2}[.)](?=\s)", re.MULTILINE)
_LABEL = re.compile(r"^[^\n:]{1,30}:(?=[\s*])", re.MULTILINE)
_WORD_IN_A_SENTENCE = re.compile(r"(?<=[\w,;] )[\"“‘'(*]{0,3}(\w+)")
_BESIDE_THE_POINT = "its quotes are about something else"


class Wording:
    """A piece of an answer, and the values and names that it adds to what is `given`, usually by the task."""

    def __init__(self, words: str, given: str) -> None:
        self.text = _LIST_NUMBER.sub(" ", _URL.sub(" ", words))
        self.values = find_values(self.text)
        self.given_values = find_values(given)
        self.stems = _stems(self.text) - _stems("yes")
        self.new_stems = self.stems - _stems(given)
        self.new_values = [v for v in self.values if not any(same_value(v, other) for other in self.given_values)]
        self.new_names = _stems(*self._capitalized()) & self.new_stems

    def spelling(self, value: Value) -> str:
        return self.text[value.start : value.end]

    def _capitalized(self) -> list[str]:
        """The words whose capital is not that of a sentence, a label, a month or a currency."""
        letters = list(self.text)
        for value in self.values:
            letters[value.start : value.end] = "0" * (value.end - value.start)
        return [word for word in _WORD_IN_A_SENTENCE.findall(_LABEL.sub("\n", "".join(letters))) if word[0].isupper()]


@dataclass(frozen=True)
class Grounds:
    """What the model cited for one claim. Each objection is a reason why that is not enough, or None."""

    quotes: Sequence[str]
    titles: Sequence[str]
    """Of the quoted pages. A page about one item often names it nowhere else."""
    statement: str
    """The model's account of the claim, used only where the answer's words say too little, as a bare "yes" does."""

    def objection_to_support(self, claimed: Wording) -> str | None:
        if missing := self._not_shown(claimed.new_values):
            return f"its quotes do not show {claimed.spelling(missing[0])}"
        shows_a_value = len(self._not_shown(claimed.values)) < len(claimed.values)
        return self._objection_to_names(claimed) or (None if shows_a_value else self._objection_to_words(claimed))

    def objection_to_working(self, claimed: Wording, calculation: str | None) -> str | None:
        missing = self._not_shown(claimed.new_values)
        if not missing:
            return self.objection_to_support(claimed)
        result = calculate(calculation or "", _numbers(self._values()), _numbers(claimed.given_values))
        for value in missing:
            is_count = value.kind == "number" and 1 < value.amount == len(set(self.quotes))
            if not is_count and (result is None or not _rounds_to(abs(result), value)):
                return f"{claimed.spelling(value)} does not follow from the numbers in its quotes"
        return self._objection_to_names(claimed)

    def objection_to_contradiction(self, claimed: Wording) -> str | None:
        has_a_rival = any(comparable(value, shown) for shown in self._values() for value in claimed.values)
        shares_a_word = _stems(claimed.text, self.statement) & _stems(*self.quotes)
        return None if has_a_rival or shares_a_word else _BESIDE_THE_POINT

    def _values(self) -> list[Value]:
        return [value for quote in self.quotes for value in find_values(quote)]

    def _not_shown(self, values: Sequence[Value]) -> list[Value]:
        shown = self._values()
        return [value for value in values if not any(likeness(value, other) for other in shown)]

    def _objection_to_names(self, claimed: Wording) -> str | None:
        absent = claimed.new_names - _stems(*self.titles, *self.quotes)
        # A long name is often shortened on the page.
        return "its quotes do not show the name that it gives" if 4 * len(absent) > len(claimed.new_names) else None

    def _objection_to_words(self, claimed: Wording) -> str | None:
        wanted = claimed.new_stems or claimed.stems or _stems(self.statement)
        found = wanted & _stems(*self.quotes)
        has_the_names = claimed.new_names and claimed.new_names <= found
        return None if has_the_names or (found and 2 * len(found) >= len(wanted)) else _BESIDE_THE_POINT


def _stems(*texts: str) -> set[str]:
    return {stem for text in texts for stem in content_words(text)}


def _numbers(values: Sequence[Value]) -> set[float]:
    """Every number that a calculation may take `values` for: as written, a share, minutes or hours, or a year."""
    numbers = {number for value in values for number in (value.figure, *value.readings) if number is not None}
    for value in values:
        if value.kind == "percent":
            numbers.add(value.amount / 100)
        elif value.kind == "duration":
            numbers |= {value.amount / 60, value.amount / 3600, *divmod(value.amount / 60, 60)}
        elif value.kind == "date":
            numbers |= set(value.date_parts)
    return numbers


def _rounds_to(result: float, value: Value) -> bool:
    """Whether `result` is `value`, to the last digit that the answer wrote."""
    share = value.step / 2 / abs(value.amount) if value.amount else 0
    readings = {value.figure, value.amount, value.amount / 60 if value.kind == "duration" else None}
    return any(math.isclose(result, r, abs_tol=abs(r) * share + 1e-9) for r in readings if r is not None)
