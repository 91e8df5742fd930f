"""Checks "the highest salary" or "the lowest share" against the other rows of the table that it was read from."""

import re
from collections.abc import Iterator

from hansel_extractor.local.conditions.case import Case, Doubt
from hansel_extractor.local.conditions.listing import listings_around
from hansel_extractor.local.conditions.measures import words_of
from hansel_extractor.local.wording import quoted

_EXTREME = re.compile(r"\b(?:(?P<least>lowest|smallest)|highest|largest|biggest) [a-z]+")
_SAME_CLAUSE = re.compile(r"(?:[^.;\n]|\.\d){0,60}")
_FEWEST_ROWS = 3


def check_extremes(case: Case) -> Iterator[Doubt]:
    """Only sums of money and shares are compared: a table of other numbers often has a total among its rows."""
    asked = None if case.journey.ranking else _EXTREME.search(case.task.folded)
    answer = case.answer
    if asked is None or (position := answer.folded.rfind(asked[0])) < 0:
        return
    later = (value for value in answer.values if value.start > position and value.kind in ("money", "percent"))
    stated = next(later, None)
    if stated is None or not _SAME_CLAUSE.fullmatch(answer.folded, position, stated.start):
        return
    sign = 1 if asked["least"] else -1
    for listing in listings_around(stated, case):
        rows = [entry for entry in listing.others if listing.is_like_the_pick(entry)]
        best = min(rows, key=lambda entry: sign * entry.value.amount, default=None)
        if best and len(rows) >= _FEWEST_ROWS and sign * best.value.amount < sign * listing.picked.value.amount:
            message = (
                f"The answer gives {words_of(stated, answer)} as the {quoted(asked[0])}, "
                f"and another row shows {listing.value_of(best)}."
            )
            yield Doubt(
                "better_candidate", listing.visit.number, message, facts=listing.quotes_of(best), denies=position
            )
            return
