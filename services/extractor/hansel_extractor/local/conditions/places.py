"""Checks that the pages are about the place that the task names."""

import re
from collections.abc import Iterator

from hansel_extractor.local.claims.vocabulary import ORDINARY
from hansel_extractor.local.conditions.case import Case, Doubt
from hansel_extractor.local.pages.sightings import Sighting
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.text.spelling import misspelt
from hansel_extractor.local.text.words import content_words, fold
from hansel_extractor.local.values.calendar import MONTHS
from hansel_extractor.local.values.units import UNITS
from hansel_extractor.local.wording import quoted

_NAME = r"[A-ZÀ-Þ][\w'’-]+(?: (?:de |of |upon )?[A-ZÀ-Þ][\w'’-]+){0,4}"
_PLACE = re.compile(
    rf"\b(?P<preposition>in|near|around|from|to|zip(?: code)?|postcode) (?:the |downtown |central )?"
    rf"(?P<name>{_NAME}|\d{{5}}\b)(?:, (?P<region>{_NAME}))?"
)


def check_places(case: Case) -> Iterator[Doubt]:
    """One doubt at most: a wrong place is usually wrong for every place in the task."""
    for place in _PLACE.finditer(case.task.plain):
        if not _may_be_a_place(place["name"]):
            continue
        if doubt := _set_elsewhere(place["name"], case) or _other_region(place, case) or _unseen(place, case):
            yield doubt
            return


def _may_be_a_place(name: str) -> bool:
    """Pages spell out abbreviations, and "in March", "in English" and "in Celsius" are nowhere."""
    first = fold(name).split()[0]
    return not (name.isupper() or first in MONTHS or first in UNITS or ORDINARY.issuperset(content_words(name)))


def _set_elsewhere(name: str, case: Case) -> Doubt | None:
    """The page was set to a place that the task never names, and nothing ties the answer to the right one."""
    settings = case.settings("place", "query")
    ties = [*(each.value for _, each in settings), *(visit.title for visit in case.visits)]
    if _names(name, Passage(" ".join(ties), "text")) or case.item_words(4).issuperset(content_words(name)):
        return None
    for visit, setting in settings:
        is_alike = len(setting.value) > 3 and setting.value[0].isalpha() == name[0].isalpha()  # names, or postcodes
        if setting.kind == "place" and is_alike and visit in case.visits and not _names(setting.value, case.task):
            message = f"The task asks about {quoted(name)}, but the page was set to {quoted(setting.value)}."
            return Doubt("location", visit.number, message, setting.quotes)
    return None


def _unseen(place: re.Match[str], case: Case) -> Doubt | None:
    """What follows "from" and "to" is as often a person or a site, so it takes a setting to doubt those."""
    if place["preposition"] in ("from", "to") or not case.has_text or _is_shown(place["name"], case):
        return None
    return Doubt("location", case.page, f"The task asks about {quoted(place['name'])}, which no evidence page names.")


def _is_shown(name: str, case: Case) -> bool:
    views = [view for _, view in case.views("title", "url", "text", "extracted")]
    for earlier in filter(None, map(case.journey.led_to, case.visits)):
        views += earlier.views("title", "url")
    return any(_names(name, view.passage) or fold(name).replace(" ", "") in view.passage.folded for view in views)


def _names(name: str, passage: Passage) -> bool:
    """Whether the passage has half the words of the name, allowing for a slip in spelling."""
    stems = content_words(name.partition(",")[0])
    found = [stem in passage.positions or any(misspelt(stem, word) for word in passage.positions) for stem in stems]
    return 2 * sum(found) >= len(stems)


def _other_region(place: re.Match[str], case: Case) -> Doubt | None:
    """Towns share names: "Portland, ME" is not "Portland, Oregon"."""
    region = place["region"]
    if not region or (len(region) > 2 and _is_shown(region, case)):
        return None
    pattern = re.compile(rf"{re.escape(place['name'])}, ([A-Z]{{2}}\b|{_NAME})")
    shown = [
        (Sighting(visit, view, *match.span()), match[1])
        for visit, view in case.views("title", "text")
        for match in pattern.finditer(view.passage.plain)
    ]
    if not shown or any(_abbreviates(other, region) for _, other in shown):
        return None
    sighting, asked = shown[0][0], place.string[place.start("name") : place.end()]
    message = f"The task asks about {quoted(asked)}, but the page shows {quoted(sighting.text)}."
    return Doubt("location", sighting.visit.number, message, sighting.quotes)


def _abbreviates(one: str, other: str) -> bool:
    short, long = sorted((fold(one), fold(other)), key=len)
    letters = iter(long)
    return short[0] == long[0] and all(letter in letters for letter in short)
