"""One audited run, arranged for its page. Only the report is needed, so a long run costs no more than a short one."""

from dataclasses import dataclass

from hansel.contracts.report import Claim, Evidence, Report, ReportPage
from hansel.contracts.snapshot import Snapshot
from hansel_api.web.view.answer import DOUBT_FIRST, marked_answer
from hansel_api.web.view.doubts import Doubt, Headline, doubts_of, headline_of
from hansel_api.web.view.links import link_to_text
from hansel_api.web.view.marking import Piece
from hansel_api.web.view.quotes import Quote, quotes_of


@dataclass(frozen=True)
class ClaimView:
    number: int
    claim: Claim
    quotes: list[Quote]


@dataclass(frozen=True)
class EvidenceView:
    number: int
    """Its place among the evidence pages, from 1."""
    evidence: Evidence
    page: ReportPage
    quotes: list[Quote]
    snapshot: Snapshot | None

    @property
    def link(self) -> str | None:
        """The site itself, at the snippets."""
        on_page = [quote for quote in self.quotes if quote.snippet.source == "text"]
        on_page.sort(key=lambda quote: quote.kind == "state")
        return link_to_text(self.page.url, (quote.text for quote in on_page))

    @property
    def pictured_by_replay(self) -> bool:
        """Whether the replay's picture, which has the highlights, can stand for the page. A bot wall's cannot."""
        snapshot = self.snapshot
        return bool(snapshot and snapshot.screenshot_sha256 and snapshot.status in ("restored", "partial"))

    @property
    def drifted(self) -> list[Quote]:
        return [quote for quote in self.quotes if quote.drift in ("changed", "gone")]


@dataclass(frozen=True)
class RunView:
    report: Report
    anchor: str
    """Starts every element id, so that one file can hold many runs."""
    headline: Headline
    doubts: list[Doubt]
    answer: list[Piece]
    claims: list[ClaimView]
    """In the answer's order."""
    evidence: dict[int, EvidenceView]
    """By the index of the page, in visit order."""

    @property
    def claims_by_doubt(self) -> list[ClaimView]:
        return sorted(self.claims, key=lambda view: (DOUBT_FIRST.index(view.claim.status), not view.claim.key))

    @property
    def step_count(self) -> int:
        return self.report.pages[-1].steps[-1] + 1 if self.report.pages else 0


def run_view(report: Report, anchor: str = "") -> RunView:
    quotes = quotes_of(report)
    doubts = doubts_of(report, quotes)
    snapshots = {snapshot.page: snapshot for snapshot in report.snapshots}
    return RunView(
        report=report,
        anchor=anchor,
        headline=headline_of(report, doubts),
        doubts=doubts,
        answer=marked_answer(report.answer or "", report.claims),
        claims=[
            ClaimView(number, claim, [quote for id, quote in quotes.items() if id in claim.snippets])
            for number, claim in enumerate(report.claims)
        ],
        evidence={
            evidence.page: EvidenceView(
                number,
                evidence,
                report.pages[evidence.page],
                [quotes[snippet.id] for snippet in evidence.snippets],
                snapshots.get(evidence.page),
            )
            for number, evidence in enumerate(report.evidence, 1)
        },
    )
