"""The one check that every engine's report passes: it may show only what the log recorded."""

from collections.abc import Collection, Sequence

from hansel.contracts.report import (
    MAX_SNIPPET_LENGTH,
    Claim,
    DropReason,
    Evidence,
    Finding,
    Report,
    ReportPage,
    Snippet,
    Verdict,
)
from hansel.contracts.trajectory import Page, Step, Trajectory, group_pages

LEAST_RISK: dict[Verdict, float] = {"supported": 0.0, "unverifiable": 0.5, "no_answer": 0.5, "unsupported": 0.7}
"""The risk that a report has at least, once its verdict has been overruled."""


def verify(report: Report, trajectory: Trajectory) -> Report:
    """`report` without the quotes and pages that `trajectory` does not hold, and without what rested on them."""
    pages = group_pages(trajectory.steps)
    evidence = _real_evidence(report.evidence, pages, trajectory.steps)
    kept = {snippet.id for item in evidence for snippet in item.snippets}
    claims = [_checked_claim(claim, kept, trajectory.answer) for claim in report.claims]
    downgraded = [new for old, new in zip(report.claims, claims, strict=True) if new.status != old.status]
    verdict = _consistent_verdict(report.verdict, claims, downgraded, evidence, trajectory)

    lost_quotes = sum(len(item.snippets) for item in report.evidence) - len(kept)
    lost_pages = len({item.page for item in report.evidence}) - len(evidence)
    notes = list(report.notes)
    if lost_quotes:
        notes.append(f"Dropped {counted(lost_quotes, 'quote')} that the log does not hold.")
    if lost_pages:
        notes.append(f"Dropped {counted(lost_pages, 'evidence page')} that the run never visited.")
    if downgraded:
        notes.append(f"Downgraded {counted(len(downgraded), 'claim')} that rested on a dropped quote.")
    if verdict != report.verdict:
        notes.append(f"The engine's verdict was {report.verdict}, which the verified evidence does not bear out.")

    return report.model_copy(
        update={
            "external_id": trajectory.id,
            "task": trajectory.task,
            "answer": trajectory.answer,
            "masking": trajectory.masking,
            "verdict": verdict,
            "risk": report.risk if verdict == report.verdict else max(report.risk, LEAST_RISK[verdict]),
            "pages": _report_pages(pages, report.pages, {item.page for item in evidence}),
            "evidence": evidence,
            "claims": claims,
            "findings": [_checked_finding(finding, kept, len(pages)) for finding in report.findings],
            "notes": notes,
        }
    )


def has_page_text(trajectory: Trajectory) -> bool:
    """Whether the log holds anything that could show an answer to be unsupported."""
    return any(text and not text.isspace() for step in trajectory.steps for text in (step.text, step.extracted))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def _is_exact(snippet: Snippet, page: Page, steps: Sequence[Step]) -> bool:
    if not page.steps[0] <= snippet.step <= page.steps[-1]:
        return False
    field: str = getattr(steps[snippet.step], snippet.source) or ""
    return (
        0 <= snippet.start < snippet.end <= min(len(field), snippet.start + MAX_SNIPPET_LENGTH)
        and field[snippet.start : snippet.end] == snippet.text
    )


def _real_evidence(offered: Sequence[Evidence], pages: Sequence[Page], steps: Sequence[Step]) -> list[Evidence]:
    """One item for each visited page, in visit order, with the snippets that are exact slices of that page."""
    by_page: dict[int, Evidence] = {}
    seen: set[str] = set()
    for item in offered:
        is_visited = 0 <= item.page < len(pages)
        if is_visited and item.page not in by_page:
            by_page[item.page] = item.model_copy(update={"snippets": []})
        for snippet in item.snippets:
            if is_visited and snippet.id not in seen and _is_exact(snippet, pages[item.page], steps):
                by_page[item.page].snippets.append(snippet)
            seen.add(snippet.id)
    return [by_page[index] for index in sorted(by_page)]


def _checked_claim(claim: Claim, kept: Collection[str], answer: str | None) -> Claim:
    changes: dict[str, object] = {}
    if claim.start is not None and not 0 <= claim.start < (claim.end or 0) <= len(answer or ""):
        changes |= {"start": None, "end": None}
    cited = [snippet for snippet in claim.snippets if snippet in kept]
    if len(cited) < len(claim.snippets):
        changes["snippets"] = cited
        # One real quote can still show a fact, but a working needs every input.
        if claim.status == "derived" or (not cited and claim.status in ("supported", "contradicted")):
            # A bad quote is the engine's failure, so it does not make the agent's claim unsupported.
            changes |= {"status": "unverifiable", "explanation": "It rested on a quote that the log does not hold."}
    return claim.model_copy(update=changes) if changes else claim


def _checked_finding(finding: Finding, kept: Collection[str], page_count: int) -> Finding:
    page = finding.page if finding.page is not None and 0 <= finding.page < page_count else None
    return finding.model_copy(update={"page": page, "snippets": [s for s in finding.snippets if s in kept]})


def _consistent_verdict(
    verdict: Verdict,
    claims: Sequence[Claim],
    downgraded: Sequence[Claim],
    evidence: Sequence[Evidence],
    trajectory: Trajectory,
) -> Verdict:
    """The engine's verdict, unless the verified claims rule it out. It is never raised to `supported`."""
    if not (trajectory.answer or "").strip():
        return "no_answer"
    if verdict not in ("supported", "unsupported"):
        return verdict
    statuses = {claim.status for claim in claims if claim.key}
    if "contradicted" in statuses:
        return "unsupported"
    if "unsupported" in statuses:
        return "unsupported" if has_page_text(trajectory) else "unverifiable"
    if any(claim.key for claim in downgraded):
        return "unverifiable"
    stands = any(item.snippets for item in evidence) if verdict == "supported" else has_page_text(trajectory)
    return verdict if stands else "unverifiable"


def _report_pages(pages: Sequence[Page], offered: Sequence[ReportPage], evidence: Collection[int]) -> list[ReportPage]:
    reasons: dict[int, DropReason] = {page.index: page.dropped for page in offered if page.dropped}
    return [
        ReportPage(
            index=page.index,
            url=page.url,
            steps=page.steps,
            dropped=None if page.index in evidence else reasons.get(page.index, "navigation"),
        )
        for page in pages
    ]
