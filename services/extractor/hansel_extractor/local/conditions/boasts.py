"""Checks a rank that the answer gives its item unasked: "the highest rated", "the first result"."""

import re
from collections.abc import Iterator
from itertools import islice

from hansel_extractor.local.conditions.cards import Cards
from hansel_extractor.local.conditions.case import Case, Doubt
from hansel_extractor.local.conditions.ranking import better_of_all
from hansel_extractor.local.state.orders import Ranking, superlatives
from hansel_extractor.local.wording import quoted

_OF_THE_ITEM = re.compile(
    r"\b(?:it|this)(?: [a-z]{3,12})?(?: also)?(?: is|'s| was| has) (?:also )?the (?:[\w-]{1,20} ){0,3}\Z"
)
_OF_THE_WHOLE_LIST = re.compile(
    r"(?: and [\w -]{1,20}?)?(?: (?!with)[a-z]{1,20})?"
    r"(?: (?:in|on|of|for) (?:(?! that| with| meet)[^.,]){1,50})?(?:\.|\Z)"
)
"""The rest of the sentence does not narrow down what the item is compared with."""
_FIRST_PLACE = re.compile(r"(?:#1|number one|first|top) (?:and [\w-]{1,20} )?(?:search )?(?:result|hit|listing)\b")
_ADVERTISED = re.compile(r"sponsored|\bad\b|promoted")
_TITLE = 60
_MOST_BOASTS = 3


def check_boasts(case: Case) -> Iterator[Doubt]:
    answer, asked = case.answer, case.journey.ranking
    if case.item is None:
        return
    for order, start, end in islice(superlatives(answer.folded), _MOST_BOASTS):
        is_its_own = order.measure != "age" and not (asked and asked.order == order) and _is_of_the_item(start, case)
        if is_its_own and _OF_THE_WHOLE_LIST.match(answer.folded, end):
            ranking = Ranking(order, answer.plain[start:end], is_explicit=False)
            yield from filter(None, [better_of_all(ranking, start, case)])
    first = _FIRST_PLACE.search(answer.folded)
    if first and _is_of_the_item(first.start(), case) and _OF_THE_WHOLE_LIST.match(answer.folded, first.end()):
        yield from filter(None, [_not_first(first, case)])


def _is_of_the_item(position: int, case: Case) -> bool:
    return _OF_THE_ITEM.search(case.answer.folded, max(0, position - 60), position) is not None


def _not_first(said: re.Match[str], case: Case) -> Doubt | None:
    results = [cards for visit in case.journey.visits if case.is_list(visit) for cards in case.cards_on(visit)]
    if not results or not all(map(_has_one_above, results)):
        return None
    name = results[-1].name
    message = f"The answer says {quoted(said[0])}, but the results list another item before {case.item}."
    quotes = name.quotes if name.visit in case.visits else ()
    return Doubt("better_candidate", name.visit.number, message, facts=quotes, denies=said.start())


def _has_one_above(cards: Cards) -> bool:
    """Whether other cards come before the item's, none of them an advertisement."""
    first, name = cards.others[0][0], cards.name.start
    return first < name and not _ADVERTISED.search(cards.passage.folded, max(0, first - _TITLE), name)
