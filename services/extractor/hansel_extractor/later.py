"""Checks an answer against what its pages show today, for logs that kept no page text."""

from collections.abc import Mapping

from hansel.contracts.base import storable
from hansel.contracts.report import Claim, LaterClaim, LaterQuote
from hansel.contracts.trajectory import Step, Trajectory, group_pages
from hansel_extractor.engine import extract
from hansel_extractor.local.engine import LocalEngine

_NOT_EVERY_PAGE = "It is on none of the replayed pages, but the agent also saw pages that were not replayed."


def check_later(trajectory: Trajectory, texts: Mapping[int, str]) -> list[LaterClaim]:
    """The answer's claims against `texts`, today's text by page index. Nothing that the log recorded counts here."""
    pages = group_pages(trajectory.steps)
    replayed = [page for page in pages if texts.get(page.index, "").strip()]
    if not replayed:
        return []
    steps = [Step(url=page.url, text=storable(texts[page.index])) for page in replayed]
    report = extract(Trajectory(task=trajectory.task, answer=trajectory.answer, steps=steps), LocalEngine())
    quotes = {
        snippet.id: LaterQuote(page=replayed[snippet.step].index, text=snippet.text)
        for evidence in report.evidence
        for snippet in evidence.snippets
        if snippet.source == "text"
    }
    visited = {page.url for page in pages if page.url and page.url.startswith("http")}
    is_complete = visited <= {page.url for page in replayed}
    return [_later_claim(claim, quotes, is_complete=is_complete) for claim in report.claims]


def _later_claim(claim: Claim, quotes: Mapping[str, LaterQuote], *, is_complete: bool) -> LaterClaim:
    if claim.status == "unsupported" and not is_complete:
        return LaterClaim(text=claim.text, status="unverifiable", explanation=_NOT_EVERY_PAGE)
    cited = [quotes[snippet] for snippet in claim.snippets if snippet in quotes]
    return LaterClaim(text=claim.text, status=claim.status, explanation=claim.explanation, quotes=cited)
