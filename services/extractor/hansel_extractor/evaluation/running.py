"""Audits labelled runs and scores the reports."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor

from hansel.contracts.labels import Label
from hansel.contracts.report import Report
from hansel.contracts.trajectory import Trajectory
from hansel.errors import BadInputError, TransientError
from hansel_extractor.engine import Engine, extract
from hansel_extractor.evaluation.scoring import Scorecard, Scores


def evaluate(
    cases: Iterable[tuple[Label, Trajectory]], engine: Engine, workers: int, on_problem: Callable[[str], None]
) -> Scores:
    """The engine's scores. A run that it fails on is a problem, and never counts as a report with no evidence."""
    card = Scorecard()
    started: deque[tuple[Label, Future[Report]]] = deque()

    def score_the_oldest() -> None:
        label, report = started.popleft()
        try:
            card.add(label, report.result())
        except (BadInputError, TransientError) as error:
            on_problem(f"{label.id}: {error}")

    with ThreadPoolExecutor(workers) as pool:
        for label, trajectory in cases:
            started.append((label, pool.submit(extract, trajectory, engine)))
            if len(started) == workers:
                score_the_oldest()
        while started:
            score_the_oldest()
    return card.scores()
