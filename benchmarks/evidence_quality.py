"""What the evidence benchmark's scorer leaves out: how well `risk` ranks, and a sample of snippets to judge.

    python -m benchmarks.evidence_quality             the area under the ROC curve of `risk`
    python -m benchmarks.evidence_quality SEED        100 snippets, drawn evenly from all of them

Judge a snippet by the paper's rule: it is on the page, and it supports the answer.
"""

import json
import sys
from collections.abc import Iterator
from random import Random
from typing import Any

from benchmarks.harness.runs import REAL_RUNS
from hansel.contracts.report import Report
from hansel.contracts.trajectory import Trajectory
from hansel_extractor.engine import extract
from hansel_extractor.local.engine import LocalEngine

SAMPLE = 100

Label = dict[str, Any]


def audited() -> Iterator[tuple[Label, Report]]:
    for line in (REAL_RUNS.parent / "labels.jsonl").read_text().splitlines():
        label = json.loads(line)
        run = Trajectory.model_validate_json((REAL_RUNS / f"{label['id']}.json").read_bytes())
        yield label, extract(run.model_copy(update={"id": label["id"]}), LocalEngine())


def area_under_curve(bad: list[float], good: list[float]) -> float:
    """How often a bad run has a higher risk than a good one."""
    return sum((one > other) + (one == other) / 2 for one in bad for other in good) / (len(bad) * len(good))


def print_ranking() -> None:
    unsupported, unmet, good = [], [], []
    for label, report in audited():
        if label["verdict"] == "unsupported":
            unsupported.append(report.risk)
        elif label["verdict"] == "supported":
            has_unmet_condition = any(gap["kind"] != "incomplete" for gap in label["task_gaps"])
            (unmet if has_unmet_condition else good).append(report.risk)
    for name, bad in (("either", unsupported + unmet), ("unsupported", unsupported), ("unmet condition", unmet)):
        print(f"{name:16} AUC {area_under_curve(bad, good):.3f}  ({len(bad)} bad runs against {len(good)} good ones)")


def print_sample(seed: int) -> None:
    snippets = [(report, each) for _, report in audited() for item in report.evidence for each in item.snippets]
    shown = None
    for number, drawn in enumerate(sorted(Random(seed).sample(range(len(snippets)), SAMPLE)), 1):
        report, snippet = snippets[drawn]
        if report is not shown:
            shown = report
            print(f"\n{report.external_id} ({report.verdict})\nTask: {report.task!r}\nAnswer: {report.answer!r}")
        roles = {claim.status for claim in report.claims if snippet.id in claim.snippets}
        findings = {finding.kind for finding in report.findings if snippet.id in finding.snippets}
        print(f"{number:5}. [{', '.join([snippet.kind, *sorted(roles), *sorted(findings)])}] {snippet.text!r}")


if __name__ == "__main__":
    if not REAL_RUNS.is_dir():
        sys.exit("This needs the labelled runs in ../shared/evidence-bench.")
    print_sample(int(sys.argv[1])) if len(sys.argv) > 1 else print_ranking()
