"""A report as a person reads it on a terminal: the verdict, then doubts, then evidence."""

from collections import Counter
from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from hansel.cli.output import printable
from hansel.contracts.report import Evidence, Report, Verdict
from hansel.contracts.snapshot import Snapshot

_VERDICTS: dict[Verdict, tuple[str, str]] = {
    "supported": ("green", "The answer was found on the pages. That does not make it correct."),
    "unsupported": ("red", "A key claim is contradicted, or is on no page that the agent saw."),
    "unverifiable": ("yellow", "The log lacks the page text to tell."),
    "no_answer": ("blue", "The agent gave no answer."),
}
_DOUBTFUL_CLAIMS = {"contradicted": "red", "unsupported": "red", "unverifiable": "yellow"}
_MOST_DOUBTFUL_CLAIMS = 8

Row = tuple[str, Text]


def summarize(report: Report, source: str) -> RenderableType:
    colour, meaning = _VERDICTS[report.verdict]
    heading = Text.assemble(
        (f" {report.verdict.replace('_', ' ').upper()} ", f"bold reverse {colour}"),
        f"  risk {report.risk:.2f}  ",
        (_line(f"{source} ({report.external_id})" if report.external_id else source), "dim"),
    )
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", width=8, no_wrap=True)
    table.add_column(overflow="fold")
    for row in _rows(report):
        table.add_row(*row)
    return Group(heading, Text(meaning, colour), table, "")


def tally(verdicts: Counter[Verdict]) -> Text:
    counts = [
        Text(f"{verdicts[verdict]} {verdict.replace('_', ' ')}", colour)
        for verdict, (colour, _) in _VERDICTS.items()
        if verdicts[verdict]
    ]
    return Text.assemble((f"{verdicts.total()} runs: ", "bold"), Text(", ").join(counts))


def _rows(report: Report) -> Iterator[Row]:
    yield "Task", Text(_line(report.task or "(not in the log; give it with --task)"))
    yield "Answer", Text(_line(report.answer or "(none)"))
    yield from _under("Doubts", _doubts(report))
    yield from _under("Working", (Text(_line(c.explanation)) for c in report.claims if c.status == "derived"))
    yield "Evidence", Text(f"{len(report.evidence)} of {len(report.pages)} pages", "dim")
    snapshots = {snapshot.page: snapshot for snapshot in report.snapshots}
    for evidence in report.evidence:
        yield from _under("", _evidence(evidence, report.pages[evidence.page].url, snapshots.get(evidence.page)))
    later = (Text(_line(f"{claim.status} on today's page: {claim.text}")) for claim in report.later_evidence)
    yield from _under("Later", later)
    yield from _under("Notes", (Text(_line(note), "dim") for note in _notes(report)))


def _under(heading: str, lines: Iterator[Text]) -> Iterator[Row]:
    return ((heading if index == 0 else "", line) for index, line in enumerate(lines))


def _doubts(report: Report) -> Iterator[Text]:
    claims = sorted(
        (claim for claim in report.claims if claim.status in _DOUBTFUL_CLAIMS),
        key=lambda claim: (not claim.key, claim.status != "contradicted"),
    )
    for claim in claims[:_MOST_DOUBTFUL_CLAIMS]:
        label = (f"{claim.status}: ", _DOUBTFUL_CLAIMS[claim.status] if claim.key else "dim")
        yield Text.assemble(label, _line(claim.text, 160), (f"  {_line(claim.explanation)}", "dim"))
    if len(claims) > _MOST_DOUBTFUL_CLAIMS:
        yield Text(f"and {len(claims) - _MOST_DOUBTFUL_CLAIMS} more claims; --json has them all", "dim")
    for finding in report.findings:
        yield Text.assemble((f"{finding.kind.replace('_', ' ')}: ", "yellow"), _line(finding.message))


def _evidence(evidence: Evidence, url: str | None, snapshot: Snapshot | None) -> Iterator[Text]:
    yield Text.assemble((f"Page {evidence.page}: ", "dim"), (_line(evidence.title), "bold"))
    if url:
        yield Text(_line(url, 160), "cyan")
    if snapshot:
        why = f" ({snapshot.reason})" if snapshot.reason else ""
        yield Text(_line(f"Replay: {snapshot.status}{why}"), "green" if snapshot.status == "restored" else "yellow")
    for snippet in evidence.snippets:
        line = Text.assemble((f"  {snippet.kind:<5} ", "dim"), f"“{_line(snippet.text)}”")
        if snapshot and (drift := snapshot.snippets.get(snippet.id, "same")) != "same":
            today = f" to “{_line(snapshot.changes[snippet.id])}”" if snippet.id in snapshot.changes else ""
            line.append(f"  {drift}{today}", "yellow")
        yield line


def _notes(report: Report) -> Iterator[str]:
    yield from report.notes
    if masked := sum(report.masking.secrets.values()):
        pictures = " Screenshots are not masked." if report.masking.unmasked_screenshots else ""
        yield f"Secrets masked: {masked}.{pictures}"


def _line(text: str, length: int = 320) -> str:
    flat = " ".join(printable(text[: 4 * length]).split())
    return flat if len(flat) <= length else f"{flat[: length - 1]}…"
