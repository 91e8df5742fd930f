"""Checks a superlative in the task: was the list in that order, and is a better candidate in plain view?"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hansel_extractor.local.conditions.case import Case, Doubt
from hansel_extractor.local.conditions.limits import limits_in
from hansel_extractor.local.conditions.listing import Entry, Listing, listing_of
from hansel_extractor.local.state.effects import choices_on
from hansel_extractor.local.state.orders import Order, order_named
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.text.words import content_words
from hansel_extractor.local.wording import quoted

_SUPERLATIVES = {
    Order("price", True): r"cheapest|least expensive|most affordable|(?:lowest|best)[ -](?:\w+ )?(?:priced?|cost|fare)",
    Order("price", False): r"most expensive|priciest|highest[ -]priced?",
    Order("age", True): r"latest|newest|most[ -]recent(?:ly)?",
    Order("age", False): r"oldest",
    Order("rating", False): r"(?:highest|best|top)[ -](?:\w+ )?(?:rated|rating|reviewed|review score)",
    Order("popularity", False): r"best[ -]?sell\w+|(?:most|highest number of)[ -]"
    r"(?:popular|(?:star|download|like|review|fork|view|cit|vote)[a-z]{1,6})",
    Order("distance", True): r"closest|nearest",
    Order("duration", True): r"(?:shortest|fastest|quickest)",
}
_SUPERLATIVE = re.compile("|".join(rf"\b({pattern})\b" for pattern in _SUPERLATIVES.values()))
_SORT_REQUEST = re.compile(r"\b(?:sort|order|rank)(?:ed|ing)?(?: \w+){0,3}? by ((?:[\w'\":-]+ ?){1,5})")
_MEASURED_BY = {"price": "money", "age": "age", "rating": "rating", "distance": "length", "duration": "duration"}
_MORE_RESULTS = re.compile(
    r"\b(?:(?:show|load|view|see) more|next page|pixels below|of (?:over |about )?\d\d)|^next\b", re.M
)


class Ranking(NamedTuple):
    """The order that a task asks for, and its words for it."""

    order: Order
    words: str
    is_explicit: bool
    """Whether the task says to sort."""


def ranking_in(task: Passage) -> Ranking | None:
    if (request := _SORT_REQUEST.search(task.folded)) and (order := order_named(request[1])):
        return Ranking(order, task.plain[request.start() : request.end()].strip(), is_explicit=True)
    if match := _SUPERLATIVE.search(task.folded):
        order = list(_SUPERLATIVES)[(match.lastindex or 1) - 1]
        return Ranking(order, task.plain[match.start() : match.end()], is_explicit=False)
    return None


def check_ranking(case: Case) -> Iterator[Doubt]:
    ranking = ranking_in(case.task)
    if ranking is None:
        return
    if any(order_named(setting.value) == ranking.order for _, setting in case.settings("sort")):
        return
    listing = listing_of(case, _measure(ranking))
    if listing and (rival := _better_entry(listing, ranking, case)):
        message = (
            f"The task asks for the {quoted(ranking.words)}. The answer's pick shows {listing.value_of(listing.picked)}, "
            f"and another on the same page shows {listing.value_of(rival)}."
        )
        yield Doubt(
            "better_candidate",
            listing.visit.number,
            message,
            (*listing.quotes_of(listing.picked), *listing.quotes_of(rival)),
        )
    if ranking.is_explicit or (_was_picked_from_a_list(case, ranking, listing) and not _page_vouches(case, ranking)):
        yield _unsorted(case, ranking)


def _measure(ranking: Ranking) -> str:
    if ranking.order.measure == "popularity":
        return next(
            (noun for noun in ("star", "download", "like", "review", "fork") if noun in ranking.words.lower()), ""
        )
    return _MEASURED_BY[ranking.order.measure]


def _better_entry(listing: Listing, ranking: Ranking, case: Case) -> Entry | None:
    """The best entry that beats the pick, and that fits the task's words and limits as well as the pick does."""
    sign = 1 if ranking.order.least_first else -1
    limits = [limit for limit in limits_in(case.task) if limit.measure == _measure(ranking)]
    wanted = case.journey.task_words.intersection(content_words(listing.text_of(listing.picked)))
    better = [
        entry
        for entry in listing.others
        if sign * entry.value.amount < sign * listing.picked.value.amount
        and all(limit.allows(entry.value.amount) for limit in limits)
        and wanted.issubset(content_words(listing.text_of(entry)))
        and (ranking.order.measure != "price" or _same_form(listing, entry))
    ]
    return min(better, key=lambda entry: sign * entry.value.amount, default=None)


def _same_form(listing: Listing, entry: Entry) -> bool:
    """Whether a price is set like the pick's, and so is for a like thing: "$540 a month" and "$25 deposit" are not."""
    passage = listing.view.passage

    def form(each: Entry) -> tuple[bool, list[str]]:
        start, end = passage.line_at(each.value.start)
        return start == each.value.start, passage.folded[each.value.end : max(end, each.value.end)].split()[:1]

    return form(entry) == form(listing.picked)


def _was_picked_from_a_list(case: Case, ranking: Ranking, listing: Listing | None) -> bool:
    """Whether the answer depends on the order of results that the agent did not see to the end."""
    if case.settings("sort"):
        is_whole = listing and len(listing.others) > 1 and not _MORE_RESULTS.search(listing.view.passage.raw.lower())
        return not is_whole
    if ranking.order.measure == "price":
        return not listing or not listing.others or bool(_MORE_RESULTS.search(listing.view.passage.raw.lower()))
    return ranking.order.measure != "distance" and any(case.journey.query(visit) for visit in case.visits)


def _page_vouches(case: Case, ranking: Ranking) -> bool:
    """Whether a page itself calls the answer the cheapest or the latest, in a badge beside it."""
    facts = [need.fact.text for need in case.needs if need.is_key][:6]
    for sighting in (sighting for fact in facts for sighting in case.sightings(fact)):
        passage = sighting.view.passage
        if passage.source != "text" or (ranking.order.measure == "age" and case.journey.query(sighting.visit)):
            continue
        for match in _SUPERLATIVE.finditer(passage.folded, max(0, sighting.start - 30), sighting.end + 30):
            if list(_SUPERLATIVES)[(match.lastindex or 1) - 1] == ranking.order:
                return True
    return False


def _unsorted(case: Case, ranking: Ranking) -> Doubt:
    asked = f"The task says {quoted(ranking.words)}"
    choices = (choice for visit in case.journey.visits for choice in choices_on(visit) if not choice.is_typed)
    tried = next((each for each in choices if len(each.value) < 30 and order_named(each.value) == ranking.order), None)
    attempt = (
        f" The agent chose {quoted(tried.value)}, but no evidence page shows that order in force." if tried else ""
    )
    for visit, setting in case.settings("sort"):
        if visit in case.visits:
            message = f"{asked}, but the results were sorted by {quoted(setting.value)}.{attempt}"
            return Doubt("sort", visit.number, message, setting.quotes)
    return Doubt("sort", case.page, f"{asked}, but nothing shows the results in that order.{attempt}")
