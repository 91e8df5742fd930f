"""Checks the task's conditions against the state of the evidence pages and the answer."""

from hansel_extractor.local.conditions.bounds import check_limits
from hansel_extractor.local.conditions.case import Case, Doubt
from hansel_extractor.local.conditions.completeness import check_completeness
from hansel_extractor.local.conditions.dates import check_dates
from hansel_extractor.local.conditions.features import check_features
from hansel_extractor.local.conditions.items import check_items
from hansel_extractor.local.conditions.places import check_places
from hansel_extractor.local.conditions.ranking import check_ranking, ranking_in

__all__ = ["Case", "Doubt", "check_conditions", "ranking_in"]

_CHECKS = (check_items, check_places, check_dates, check_limits, check_features, check_ranking, check_completeness)


def check_conditions(case: Case) -> list[Doubt]:
    """Each way in which the run may not have done what the task asked."""
    return list(dict.fromkeys(doubt for check in _CHECKS for doubt in check(case)))
