"""One part of a page's state."""

import re
from dataclasses import dataclass
from typing import Literal

from hansel_extractor.local.visits.quote import Quote

SettingKind = Literal["query", "sort", "filter", "place", "date"]

_KINDS: dict[SettingKind, str] = {
    "sort": "sort sorted sorting sortby order orderby ordering srt",
    "date": "date dates checkin checkout depart departure departing return returning when since",
    "place": """city town location loc near where destination dest origin address zip zipcode postcode postal region
        country place""",
    "query": "q query search searchterm keyword keywords term terms k kw wd find",
    "filter": """filter filters facet facets refine refinement min max price rating stars category cat brand color
        colour size genre language license tag tags condition beds bedrooms adults children guests rooms""",
}
_LABEL_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")


@dataclass(frozen=True, slots=True)
class Setting:
    """A query, sort, filter, place or date that an observation shows. An action alone never makes one."""

    kind: SettingKind
    label: str
    """The control's name or the URL's key."""
    value: str
    quotes: tuple[Quote, ...]
    in_force: bool = True
    """False for a box that the page offers and that is not ticked."""


def kind_of(label: str) -> SettingKind | None:
    """What a control or a URL key with this name sets."""
    names = {word.lower() for word in _LABEL_WORD.findall(label.replace("heck-", "heck").replace("heck_", "heck"))}
    return next((kind for kind, known in _KINDS.items() if not names.isdisjoint(known.split())), None)
