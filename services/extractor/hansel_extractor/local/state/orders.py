"""The orders that a task can ask for and that a list can be in."""

import re
from typing import Literal, NamedTuple

from hansel_extractor.local.text.words import fold

Measure = Literal["price", "age", "rating", "popularity", "distance", "duration"]


class Order(NamedTuple):
    """A ranking by one measure."""

    measure: Measure
    least_first: bool


_MEASURES: dict[Measure, re.Pattern[str]] = {
    "price": re.compile(r"price|cheap|cost|fare|expensive|preis|prix|precio"),
    "distance": re.compile(r"distance|near|closest|proximity"),
    "duration": re.compile(r"duration|fastest|shortest|quickest"),
    "popularity": re.compile(
        r"popular|stars|download|like[sd]|sell|sales|votes|view(?<!review)|forks|cit(?:ed|ations)|trending|"
        r"most.?review|review.?count|num.{0,8}review"
    ),
    "age": re.compile(r"date|new|recent|latest|oldest|modified|created|published|posted|time|datum|neueste"),
    "rating": re.compile(r"rating|rated|review|score|bewertung"),
}
_RISING = re.compile(r"(?<![a-z])asc|low\w*\W{1,3}(?:to\W)?high|lowest|least|fewest|cheap")
_FALLING = re.compile(r"(?<![a-z])desc|high\w*\W{1,3}(?:to\W)?low|highest|most.expensive")
_OLDEST = re.compile(r"oldest|earliest|(?<![a-z])asc")


def order_named(name: str) -> Order | None:
    """The order that a sort option or key means. None for one such as "Recommended"."""
    name = fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
    measure = next((measure for measure, pattern in _MEASURES.items() if pattern.search(name)), None)
    if measure is None:
        return None
    if measure == "age":
        return Order(measure, not _OLDEST.search(name))
    rising, falling = _RISING.search(name), _FALLING.search(name)
    if rising and falling:
        return Order(measure, rising.start() < falling.start())
    return Order(measure, bool(rising) if rising or falling else measure in ("price", "distance", "duration"))
