"""Snippets, as a reader meets them."""

from dataclasses import dataclass
from typing import Literal

from hansel.contracts.report import Report, Snippet
from hansel.contracts.snapshot import Drift
from hansel.markup import readable
from hansel_api.web.view.links import readable_url


@dataclass(frozen=True)
class Quote:
    snippet: Snippet
    page: int
    kind: Literal["fact", "state", "contradiction"]
    drift: Drift | None
    """What the latest replay found; None if there was none."""
    today: str | None

    @property
    def text(self) -> str:
        if self.snippet.source == "url":
            return readable_url(self.snippet.text)
        return readable(self.snippet.text).strip() or self.snippet.text


def quotes_of(report: Report) -> dict[str, Quote]:
    """Every snippet of `report` by id, in visit order."""
    contradicting = {id for claim in report.claims if claim.status == "contradicted" for id in claim.snippets}
    drift = {id: state for snapshot in report.snapshots for id, state in snapshot.snippets.items()}
    today = {id: text for snapshot in report.snapshots for id, text in snapshot.changes.items()}
    return {
        snippet.id: Quote(
            snippet,
            evidence.page,
            "contradiction" if snippet.id in contradicting else snippet.kind,
            drift.get(snippet.id),
            today.get(snippet.id),
        )
        for evidence in report.evidence
        for snippet in evidence.snippets
    }
