"""Whether a report is true to its trajectory. This catches a change even if the hashes were made anew."""

from collections.abc import Iterator

from hansel.contracts.report import Report, Snippet
from hansel.contracts.resources import Run
from hansel.contracts.trajectory import Page, Trajectory, group_pages


def disagreements(run: Run, report: Report, trajectory: Trajectory) -> Iterator[str]:
    for name in ("task", "answer"):
        if getattr(report, name) != getattr(trajectory, name):
            yield f"the report's {name} is not the trajectory's"
    if (run.verdict, run.risk) != (report.verdict, report.risk):
        yield "the run's verdict or risk is not the report's"
    pages = group_pages(trajectory.steps)
    if [Page(index=page.index, url=page.url, steps=page.steps) for page in report.pages] != pages:
        yield "the report's pages are not those that the trajectory visits"
    quoted = set()
    for evidence in report.evidence:
        steps = set(pages[evidence.page].steps if 0 <= evidence.page < len(pages) else ())
        for snippet in evidence.snippets:
            quoted.add(snippet.id)
            if snippet.step not in steps:
                yield f"snippet {snippet.id!r} quotes step {snippet.step}, which is not on page {evidence.page}"
            elif not _is_slice(snippet, getattr(trajectory.steps[snippet.step], snippet.source) or ""):
                place = f"{snippet.source}[{snippet.start}:{snippet.end}] of step {snippet.step}"
                yield f"snippet {snippet.id!r} is not what stands at {place}"
    cited = {each for claim in report.claims for each in claim.snippets}
    cited |= {each for finding in report.findings for each in finding.snippets}
    yield from (f"snippet {missing!r} is cited, but is not in the evidence" for missing in sorted(cited - quoted))


def _is_slice(snippet: Snippet, field: str) -> bool:
    return 0 <= snippet.start < snippet.end <= len(field) and field[snippet.start : snippet.end] == snippet.text
