"""Picks the settings worth showing to a reviewer, each quoted where it reads best."""

from dataclasses import replace

from hansel_extractor.local.pages.journey import Journey
from hansel_extractor.local.state.effects import choices_on
from hansel_extractor.local.state.orders import order_named
from hansel_extractor.local.state.setting import Setting
from hansel_extractor.local.text.words import content_words
from hansel_extractor.local.visits.quote import Quote
from hansel_extractor.local.visits.visit import Visit

_MOST_SETTINGS = 5


def telling_settings(visit: Visit, journey: Journey) -> list[Setting]:
    """The settings in force, without the filters and orders that neither the task nor the agent asked for."""
    trail = journey.visits[max(0, visit.number - 3) : visit.number + 1]
    chosen = {tuple(content_words(choice.value)) for each in trail for choice in choices_on(each)}
    telling: dict[object, Setting] = {}
    for setting in journey.settings(visit):
        stems = tuple(content_words(setting.value))
        order = order_named(setting.value) if setting.kind == "sort" else None
        is_telling = (order and journey.ranking) or (
            stems and (stems in chosen or _bears_on_the_task(setting, journey))
        )
        if setting.in_force and is_telling and len(telling) < _MOST_SETTINGS:
            telling.setdefault(order or stems, setting)
    return [replace(setting, quotes=_echo(setting, visit) or setting.quotes) for setting in telling.values()]


def _bears_on_the_task(setting: Setting, journey: Journey) -> bool:
    """A bare number, as in `adults=2`, is judged by its label."""
    has_words = any(map(str.isalpha, setting.value))
    named = set(content_words(setting.value) if has_words else content_words(setting.label)[-1:])
    return setting.kind in ("query", "place", "date") or 2 * len(named & journey.task_words) > len(named)


def _echo(setting: Setting, visit: Visit) -> tuple[Quote, ...]:
    """The page's own words for a query or place in its address."""
    if setting.kind in ("query", "place") and all(quote.source == "url" for quote in setting.quotes):
        for view in visit.views("text", "title"):
            for span in view.passage.find(setting.value):
                return view.quote(*span)
    return ()
