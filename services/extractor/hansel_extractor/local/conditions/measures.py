"""Tells what a number measures from its unit and the words beside it."""

import re
from collections.abc import Iterator

from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.values import Value

_COUNTED = {
    "review": "reviews?",
    "vote": "ratings|votes",
    "star": "stars|stargazers",
    "download": "downloads",
    "like": "likes",
    "fork": "forks",
    "citation": "citations",
    "view": "views",
    "calorie": "calories|kcal",
    "bedroom": "bedrooms?|beds?",
}
_NOUNS = "|".join(f"(?P<{noun}>{names})" for noun, names in _COUNTED.items())
_NOUN_AFTER = re.compile(rf"\+?[\s-]?(?:[a-z]{{3,10}} )??(?:{_NOUNS})\b(?!: ?\d)")
_NOUN_BEFORE = re.compile(rf"\b(?:{_NOUNS})(?: count)?\W{{0,2}}(?:: ?|of |is )\Z")
_RATING_NEAR = re.compile(r"\b(?:rat(?:ed|ings?)|scored?|stars?)\b|★")
_COUNT_FOLLOWS = re.compile(r"\s?\(\s?\d")
_SET_APART = re.compile(r"(?: \(|[-–:] )\d[.,]\d(?:\)|$)", re.MULTILINE)
_RATED_AS = re.compile(r"\b(?:rat(?:ed|ings?)|scored?):?(?: [a-z]+){0,4} \Z")
_RATING_BEFORE = re.compile(r"(?:\d[.,]\d|stars|/5)\s?\(\Z")
_SIDE_PRICE_BEFORE = re.compile(
    r"\b(?:save|saving|under|over|above|below|up to|was|list|typical|rrp|extra|plus|original price|min|max|to)\W{0,3}\Z"
    r"|[+(] ?\Z"
)
_SIDE_PRICE_AFTER = re.compile(
    r" ?(?:off|delivery|shipping|coupon|fee|deposit|in taxes|taxes|to |- ?\W?\d|& above|/mo)"
)


def measure_of(value: Value, passage: Passage) -> str:
    """The value's kind, or for a plain number `rating`, the thing that it counts, or `number`."""
    if value.kind != "number":
        return value.kind
    folded, start, end = passage.folded, value.start, value.end
    counted = _NOUN_BEFORE.search(folded, max(0, start - 24), start) or _NOUN_AFTER.match(folded, end)
    is_fraction = value.step < 1
    if counted and not (value.amount <= 10 and (is_fraction or counted.lastgroup == "star")):
        return counted.lastgroup or "number"
    if _RATING_BEFORE.search(folded, max(0, start - 8), start):
        return "vote"
    if is_fraction:
        is_bracketed = _COUNT_FOLLOWS.match(folded, end) or _SET_APART.match(folded, max(0, start - 2))
        is_rated = is_bracketed or _RATING_NEAR.search(folded, max(0, start - 30), end + 24)
    else:
        is_rated = _RATED_AS.search(folded, max(0, start - 40), start) or _RATING_NEAR.match(folded, end + 1)
    return "rating" if is_rated and value.amount <= 10 else "number"


def is_counted(measure: str) -> bool:
    return measure in _COUNTED


def values_of(measure: str, passage: Passage) -> Iterator[Value]:
    """The values that measure this. Discounts, fees and the ends of price ranges are not prices."""
    folded = passage.folded
    for value in passage.values:
        if measure_of(value, passage) == measure and not (
            measure == "money"
            and (
                _SIDE_PRICE_BEFORE.search(folded, max(0, value.start - 18), value.start)
                or _SIDE_PRICE_AFTER.match(folded, value.end)
            )
        ):
            yield value


def words_of(value: Value, passage: Passage) -> str:
    """A value as it was written, on one line."""
    return " ".join(passage.plain[value.start : value.end].split())
