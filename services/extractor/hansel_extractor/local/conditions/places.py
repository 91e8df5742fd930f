"""Checks that the pages are about the place that the task names."""

import re
from collections.abc import Iterator

from hansel_extractor.local.conditions.case import Case, Doubt
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.text.spelling import misspelt
from hansel_extractor.local.text.words import content_words, fold
from hansel_extractor.local.values.calendar import MONTHS
from hansel_extractor.local.wording import quoted

_NAME = r"[A-ZÀ-Þ][\w'’-]+(?: (?:de |of |upon )?[A-ZÀ-Þ][\w'’-]+){0,4}"
_PLACE = re.compile(
    rf"\b(?P<preposition>in|near|around|from|to|zip(?: code)?|postcode) (?:the |downtown |central )?"
    rf"(?P<name>{_NAME}|\d{{5}}\b)(?:, (?P<region>{_NAME}))?"
)


def check_places(case: Case) -> Iterator[Doubt]:
    """A place is wrong if the page was set to one that the task never names, or if no page names it at all."""
    places = [place for place in _PLACE.finditer(case.task.plain) if fold(place["name"]).split()[0] not in MONTHS]
    settings = [(visit, each) for visit, each in case.settings("place") if visit in case.visits and len(each.value) > 3]
    for place in places:
        name = place["name"]
        if any(_names(name, Passage(setting.value, "text")) for _, setting in settings) or name.isupper():
            yield from _other_region(place, case)
            continue
        strays = [
            (visit, each) for visit, each in settings if not _names(each.value, case.task) and each.value[0].isalpha()
        ]
        if strays and not any(_names(name, Passage(each.value, "text")) for _, each in case.settings("query")):
            visit, setting = strays[0]
            message = f"The task asks about {quoted(name)}, but the page was set to {quoted(setting.value)}."
            yield Doubt("location", visit.number, message, setting.quotes)
        elif _is_shown(name, case):
            yield from _other_region(place, case)
        elif place["preposition"] not in ("from", "to"):
            yield Doubt("location", case.page, f"The task asks about {quoted(name)}, which no evidence page names.")


def _is_shown(name: str, case: Case) -> bool:
    leading = (
        view for visit in case.visits if (earlier := case.led_to(visit)) for view in earlier.views("title", "url")
    )
    views = [*(view for _, view in case.views("title", "url", "text", "extracted")), *leading]
    return any(_names(name, view.passage) or fold(name).replace(" ", "") in view.passage.folded for view in views)


def _names(name: str, passage: Passage) -> bool:
    """Whether the passage has half the words of the name, allowing for a slip in spelling."""
    stems = content_words(name.partition(",")[0])
    found = [stem in passage.positions or any(misspelt(stem, word) for word in passage.positions) for stem in stems]
    return 2 * sum(found) >= len(stems)


def _other_region(place: re.Match[str], case: Case) -> Iterator[Doubt]:
    """Towns share names: "Portland, ME" is not "Portland, Oregon"."""
    if not place["region"]:
        return
    pattern = re.compile(rf"{re.escape(place['name'])}, ([A-Z]{{2}}\b|{_NAME})")
    shown = [
        (visit, view, match)
        for visit, view in case.views("title", "text")
        for match in pattern.finditer(view.passage.plain)
    ]
    like_for_like = [each for each in shown if each[2][1].isupper() or not place["region"].isupper()]
    if (
        like_for_like
        and not any(_abbreviates(match[1], place["region"]) for _, _, match in shown)
        and not _is_shown(place["region"], case)
    ):
        visit, view, match = like_for_like[0]
        asked = place.string[place.start("name") : place.end()]
        message = f"The task asks about {quoted(asked)}, but the page shows {quoted(match[0])}."
        yield Doubt("location", visit.number, message, view.quote(*match.span()))


def _abbreviates(one: str, other: str) -> bool:
    short, long = sorted((fold(one), fold(other)), key=len)
    letters = iter(long)
    return short[0] == long[0] and all(letter in letters for letter in short)
