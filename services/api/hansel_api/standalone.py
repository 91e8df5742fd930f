"""Audited runs as one self-contained HTML file, from the same templates as the review app."""

import base64
import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.resources import files

from hansel.contracts.report import Report
from hansel.contracts.snapshot import Capture
from hansel.contracts.trajectory import Step, Trajectory
from hansel_api.web.view.logged import LoggedPage, logged_page, steps_to_show
from hansel_api.web.view.run import EvidenceView, RunView, run_view
from hansel_api.web.view.styles import REPORT_SHEETS, stylesheet
from hansel_api.web.view.templating import templates

_SCRIPTS = ("theme", "keys", "times", "viewer", "standalone")


@dataclass(frozen=True)
class AuditedRun:
    trajectory: Trajectory
    report: Report
    captures: Sequence[Capture] = ()


@dataclass(frozen=True)
class _InlinePage:
    """What the review app would fetch for an evidence page."""

    logged: LoggedPage
    frozen: str | None


@dataclass(frozen=True)
class _InlineRun:
    trajectory: Trajectory
    view: RunView
    pages: dict[int, _InlinePage]
    pictures: dict[int, str | None]

    @property
    def steps(self) -> dict[int, Step]:
        return dict(enumerate(self.trajectory.steps))


def render_html(runs: Iterable[AuditedRun]) -> str:
    """A page that loads nothing, and runs no script but its own. Several runs are listed by risk, highest first."""
    ranked = sorted(runs, key=lambda run: -run.report.risk)
    static = files("hansel_api") / "static"
    scripts = [(static / f"{name}.js").read_text("utf-8") for name in _SCRIPTS]
    return (
        templates()
        .get_template("standalone.html")
        .render(
            runs=[_inline_run(run, f"run-{number}-") for number, run in enumerate(ranked, 1)],
            styles=stylesheet(REPORT_SHEETS),
            scripts=scripts,
            policy=_policy(scripts),
        )
    )


def _policy(scripts: Iterable[str]) -> str:
    hashes = (base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts)
    allowed = " ".join(f"'sha256-{digest}'" for digest in hashes)
    # Frozen pages inherit this policy, and their styles are inline.
    return (
        f"default-src 'none'; script-src {allowed}; style-src 'unsafe-inline'; img-src data:; font-src data:; "
        "base-uri 'none'; form-action 'none'"
    )


def _inline_run(run: AuditedRun, anchor: str) -> _InlineRun:
    captures = {capture.snapshot.page: capture for capture in run.captures}
    snapshots = [capture.snapshot for capture in captures.values()] or run.report.snapshots
    view = run_view(run.report.model_copy(update={"snapshots": snapshots}), anchor)
    pages = {index: _inline_page(run.trajectory, item, captures.get(index)) for index, item in view.evidence.items()}
    pictures = {index: page.logged.screenshot for index, page in pages.items()}
    for index, capture in captures.items():
        if capture.screenshot and index in view.evidence and view.evidence[index].pictured_by_replay:
            pictures[index] = f"data:image/jpeg;base64,{base64.b64encode(capture.screenshot).decode()}"
    return _InlineRun(run.trajectory, view, pages, pictures)


def _inline_page(trajectory: Trajectory, item: EvidenceView, capture: Capture | None) -> _InlinePage:
    steps = {index: trajectory.steps[index] for index in steps_to_show(item.page.steps, item.quotes)}
    frozen = capture.html.decode(errors="replace") if capture and capture.html else None
    return _InlinePage(logged_page(steps, item.quotes), frozen)
