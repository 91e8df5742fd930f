"""Audits labelled runs and scores the reports."""

from collections.abc import Callable, Iterable

from hansel.concurrency import in_order
from hansel.contracts.labels import Label
from hansel.contracts.trajectory import Trajectory
from hansel.errors import BadInputError, TransientError
from hansel_extractor.engine import Engine, extract
from hansel_extractor.evaluation.scoring import Scorecard, Scores


def evaluate(
    cases: Iterable[tuple[Label, Trajectory]], engine: Engine, workers: int, on_problem: Callable[[str], None]
) -> Scores:
    """The engine's scores. A run that it fails on is a problem, and never counts as a report with no evidence."""
    card = Scorecard()
    for (label, _), report in in_order(lambda case: extract(case[1], engine), cases, workers):
        try:
            card.add(label, report.result())
        except (BadInputError, TransientError) as error:
            on_problem(f"{label.id}: {error}")
    return card.scores()
