"""Flags facts that only a model's extract of a page shows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from hansel_extractor.local.conditions.case import Doubt
from hansel_extractor.local.quoting.highlights import Highlight
from hansel_extractor.local.wording import some_of


def second_hand(highlights: Sequence[Highlight]) -> Iterator[Doubt]:
    """One doubt a page."""
    by_page = defaultdict(list)
    for highlight in highlights:
        fact = highlight.need.fact
        is_news = not fact.given and fact.status != "contradicted"
        if is_news and all(place.source == "extracted" for place in fact.places):
            by_page[highlight.page].append(highlight)
    for page, found in sorted(by_page.items()):
        message = f"Only a model's extract of the page shows {some_of([each.need.fact.text for each in found])}."
        yield Doubt("second_hand", page, message, facts=tuple(quote for each in found[:3] for quote in each.quotes))
