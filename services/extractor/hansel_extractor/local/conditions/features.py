"""Checks the qualities that the task asks for against the filters in force and the item's own entry."""

from collections.abc import Iterator

from hansel_extractor.local.conditions.case import Case, Doubt
from hansel_extractor.local.text.words import content_words
from hansel_extractor.local.wording import quoted


def check_features(case: Case) -> Iterator[Doubt]:
    """The page offers a box for something that the task asks for, and it is not ticked."""
    for visit in case.visits:
        for setting in case.journey.settings(visit):
            stems = set(content_words(setting.value))
            if not setting.in_force and stems and stems <= case.journey.task_words:
                message = f"The page has a filter for {quoted(setting.value)}, which was not in force."
                yield Doubt("filter", visit.number, message, setting.quotes)
