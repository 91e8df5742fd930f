"""Runs, evidence and statistics as a person reads them on a terminal."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from hansel.cli.output import print_line, printable, stderr, stdout
from hansel.contracts.base import Contract
from hansel.contracts.queries import EvidenceItem
from hansel.contracts.resources import Run
from hansel.contracts.statistics import Counts, Estimate, Statistics

ItemT = TypeVar("ItemT", bound=Contract)

_COLOURS = {"supported": "green", "unsupported": "red", "failed": "red", "unverifiable": "yellow"}
_STARTS = {"hour": "%Y-%m-%d %H:00", "day": "%Y-%m-%d", "month": "%Y-%m"}


def print_found(items: Iterable[ItemT], lines: Callable[[ItemT], Iterator[Text]], *, as_json: bool) -> None:
    item = None
    for item in items:
        if as_json:
            print_line(item.model_dump_json())
        else:
            for line in lines(item):
                if stdout.is_terminal:
                    line.truncate(stdout.width, overflow="ellipsis")
                stdout.print(line, soft_wrap=True)
    if item is None:
        stderr.print("Nothing matches.")


def run_lines(run: Run) -> Iterator[Text]:
    outcome = run.verdict if run.status == "audited" and run.verdict else run.status
    yield Text.assemble(
        (f"{run.id}  ", "dim"),
        (f"{outcome:<12}  ", _COLOURS.get(outcome, "")),
        "      " if run.risk is None else f"{run.risk:.2f}  ",
        (f"{_flat(run.agent)}  " if run.agent else "", "bold"),
        _flat(run.task or run.external_id),
    )


def evidence_lines(item: EvidenceItem) -> Iterator[Text]:
    yield Text.assemble((f"{item.run_id}  ", "dim"), (_flat(item.url or item.title), "cyan"))
    if item.text:
        drift = f"  {item.drift}" if item.drift in ("changed", "gone") else ""
        today = f" to “{_flat(item.text_today)}”" if item.text_today else ""
        yield Text.assemble(f"  “{_flat(item.text)}”", (drift + today, "yellow"))


def statistics_tables(statistics: Statistics, group_by: str, interval: str) -> RenderableType:
    totals = Table.grid(padding=(0, 2))
    totals.add_column(style="bold", no_wrap=True)
    for heading, line in _totals(statistics).items():
        totals.add_row(heading, line)
    parts: list[RenderableType] = [totals]
    if statistics.series:
        periods = ((period.start.strftime(_STARTS[interval]), period) for period in statistics.series)
        parts += ["", _breakdown(f"{interval} (UTC)", periods)]
    if statistics.groups:
        groups = ((f"{group.agent or ''} {group.value or '(none)'}", group) for group in statistics.groups)
        parts += ["", _breakdown(group_by, groups)]
    return Group(*parts)


def _totals(counts: Counts) -> dict[str, str]:
    return {
        "Runs": f"{counts.runs:,}" + (f": {_listed(counts.by_status)}" if counts.runs else ""),
        "Verdicts": _listed(counts.by_verdict),
        "Findings": _listed(counts.by_finding),
        "Pages": f"{counts.pages:,} visited, {counts.evidence_pages:,} evidence, {counts.pages_saved:,} saved",
        "Replays": f"{counts.replayed:,} runs, {counts.drifted:,} drifted; pages: {_listed(counts.by_snapshot_status)}",
        "Tokens": f"{counts.input_tokens:,} in, {counts.output_tokens:,} out",
        "Reviews": _listed(counts.by_review_state),
        "Error rate": _estimate(counts.error_rate),
        "Agreement": _estimate(counts.agreement),
    }


def _breakdown(heading: str, rows: Iterable[tuple[str, Counts]]) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column(Text(_flat(heading)), overflow="fold")
    for column in ("runs", "unsupported", "rate", "findings", "drifted", "to review"):
        table.add_column(column, justify="right")
    for name, counts in rows:
        unsupported, judged = counts.by_verdict["unsupported"], sum(counts.by_verdict.values())
        rest = (f"{count:,}" for count in (counts.with_findings, counts.drifted, counts.awaiting_review))
        rate = f"{unsupported / judged:.1%}" if judged else ""
        table.add_row(Text(_flat(name)), f"{counts.runs:,}", f"{unsupported:,}", rate, *rest)
    return table


def _listed(counts: Mapping[Any, int]) -> str:
    return ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in counts.items() if count) or "none"


def _estimate(estimate: Estimate | None) -> str:
    if estimate is None:
        return "unknown until the random sample is reviewed"
    return f"{estimate.rate:.1%} of {estimate.of:,} sampled (95% interval {estimate.low:.1%} to {estimate.high:.1%})"


def _flat(text: str | None) -> str:
    return " ".join(printable(text or "").split())
