"""Checks the task's conditions against the state of the evidence pages and the answer."""

from hansel_extractor.local.conditions.admissions import check_admissions
from hansel_extractor.local.conditions.boasts import check_boasts
from hansel_extractor.local.conditions.bounds import check_limits
from hansel_extractor.local.conditions.case import Case, Doubt, Met
from hansel_extractor.local.conditions.counts import check_count
from hansel_extractor.local.conditions.dates import check_dates
from hansel_extractor.local.conditions.extremes import check_extremes
from hansel_extractor.local.conditions.features import check_features
from hansel_extractor.local.conditions.items import check_items
from hansel_extractor.local.conditions.places import check_places
from hansel_extractor.local.conditions.ranking import check_ranking
from hansel_extractor.local.conditions.subjects import check_subject

__all__ = ["Case", "Doubt", "Met", "check_conditions"]

_CHECKS = (
    check_items,
    check_places,
    check_dates,
    check_limits,
    check_features,
    check_ranking,
    check_extremes,
    check_boasts,
    check_subject,
    check_count,
    check_admissions,
)


def check_conditions(case: Case) -> list[Doubt | Met]:
    """Each way in which the run may not have done what the task asked, and the words that show where it did."""
    return list(dict.fromkeys(outcome for check in _CHECKS for outcome in check(case)))
