"""Compares reports with labels."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from hansel.contracts.labels import Label
from hansel.contracts.report import EngineInfo, Report, Verdict
from hansel.errors import BadInputError


class PageScores(BaseModel):
    """Evidence pages, pooled over runs. A figure that nothing measures is null, here and below."""

    runs: int
    precision: float | None
    recall: float | None
    f1: float | None


class VerdictScores(BaseModel):
    runs: int
    agreement: float | None
    confusion: dict[Verdict, dict[Verdict, int]]
    """The number of runs, by labelled verdict and then by reported verdict."""


class RiskScores(BaseModel):
    good: int
    bad: int
    auc: float | None
    """The chance that a bad answer has a higher risk than a good one. Ties count half."""


class Miss(BaseModel):
    id: str
    kind: Literal["pages", "verdict"]
    labelled: Verdict | list[int]
    reported: Verdict | list[int]


class Scores(BaseModel):
    engine: EngineInfo | None
    runs: int
    pages: PageScores
    verdicts: VerdictScores
    risk: RiskScores
    input_tokens: int
    output_tokens: int
    misses: list[Miss]


class Scorecard:
    """Takes one report at a time, and keeps only counts and misses."""

    def __init__(self) -> None:
        self._engine: EngineInfo | None = None
        self._counts: Counter[str] = Counter()
        self._confusion: dict[Verdict, Counter[Verdict]] = defaultdict(Counter)
        self._risks: dict[bool, list[float]] = {True: [], False: []}
        self._misses: list[Miss] = []

    def add(self, label: Label, report: Report) -> None:
        if label.evidence_pages is not None:
            self._add_pages(label.id, set(label.evidence_pages), report)
        if label.verdict is not None:
            self._confusion[label.verdict][report.verdict] += 1
            if report.verdict != label.verdict:
                self._misses.append(Miss(id=label.id, kind="verdict", labelled=label.verdict, reported=report.verdict))
        if (is_good := _is_good(label)) is not None:
            self._risks[is_good].append(report.risk)
        if report.usage:
            self._counts.update(input_tokens=report.usage.input_tokens, output_tokens=report.usage.output_tokens)
        if self._engine is None or report.engine.model:
            self._engine = report.engine
        self._counts["runs"] += 1

    def _add_pages(self, run_id: str, wanted: set[int], report: Report) -> None:
        if unknown := wanted - set(range(len(report.pages))):
            raise BadInputError(f"the label names page {min(unknown)}, but the run has {len(report.pages)}, from 0")
        chosen = {evidence.page for evidence in report.evidence}
        self._counts.update(page_runs=1, wanted=len(wanted), chosen=len(chosen), right=len(wanted & chosen))
        if chosen != wanted:
            self._misses.append(Miss(id=run_id, kind="pages", labelled=sorted(wanted), reported=sorted(chosen)))

    def scores(self) -> Scores:
        counts, good, bad = self._counts, self._risks[True], self._risks[False]
        judged = sum(row.total() for row in self._confusion.values())
        agreed = sum(row[verdict] for verdict, row in self._confusion.items())
        return Scores(
            engine=self._engine,
            runs=counts["runs"],
            pages=PageScores(
                runs=counts["page_runs"],
                precision=_share(counts["right"], counts["chosen"]),
                recall=_share(counts["right"], counts["wanted"]),
                f1=_share(2 * counts["right"], counts["chosen"] + counts["wanted"]),
            ),
            verdicts=VerdictScores(
                runs=judged,
                agreement=_share(agreed, judged),
                confusion={verdict: dict(sorted(row.items())) for verdict, row in sorted(self._confusion.items())},
            ),
            risk=RiskScores(good=len(good), bad=len(bad), auc=_auc(sorted(good), bad)),
            input_tokens=counts["input_tokens"],
            output_tokens=counts["output_tokens"],
            misses=sorted(self._misses, key=lambda miss: (miss.id, miss.kind)),
        )


def _is_good(label: Label) -> bool | None:
    """A person's decision on the answer says more than its support, so it comes first."""
    if label.accepted is not None:
        return label.accepted
    return label.verdict == "supported" if label.verdict in ("supported", "unsupported") else None


def _share(part: float, whole: int) -> float | None:
    return part / whole if whole else None


def _auc(good_in_order: Sequence[float], bad: Sequence[float]) -> float | None:
    wins = sum(bisect_left(good_in_order, risk) + bisect_right(good_in_order, risk) for risk in bad) / 2
    return _share(wins, len(good_in_order) * len(bad))
