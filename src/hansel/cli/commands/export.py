"""`hansel export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from hansel.cli.filters import EVIDENCE_OPTIONS, RUN_OPTIONS, Filters, filtered_by
from hansel.cli.saving import saving_to

if TYPE_CHECKING:
    from hansel.contracts.exports import Attachment, ExportFormat

app = typer.Typer(name="export", help="Download stored runs, evidence or labels.", no_args_is_help=True)

Output = Annotated[Path | None, typer.Option("--output", "-o", help="The file; by default, standard output.")]
Format = Annotated[
    Literal["jsonl", "csv"] | None, typer.Option("--format", help="By default csv for a .csv file, else jsonl.")
]


@app.command()
@filtered_by(RUN_OPTIONS)
def runs(
    filters: Filters,
    output: Output = None,
    form: Format = None,
    reports: Annotated[bool, typer.Option("--reports", help="Add each run's report to its line.")] = False,
    trajectories: Annotated[bool, typer.Option("--trajectories", help="Add each run's trajectory.")] = False,
) -> None:
    """Every run that meets the filters, newest first."""
    from hansel.client import Client

    asked: dict[Attachment, bool] = {"report": reports, "trajectory": trajectories}
    include = [name for name, wanted in asked.items() if wanted]
    with Client() as client, saving_to(output) as file:
        client.export_runs(file, format=form or _format_of(output), include=include, **filters)


@app.command()
@filtered_by(EVIDENCE_OPTIONS)
def evidence(filters: Filters, output: Output = None, form: Format = None) -> None:
    """Every snippet that meets the filters."""
    from hansel.client import Client

    with Client() as client, saving_to(output) as file:
        client.export_evidence(file, format=form or _format_of(output), **filters)


@app.command()
def labels(output: Output = None) -> None:
    """The reviewed runs with their decisions, for `hansel eval`."""
    from hansel.client import Client

    with Client() as client, saving_to(output) as file:
        client.export_labels(file)


def _format_of(output: Path | None) -> "ExportFormat":
    return "csv" if output and output.suffix.lower() == ".csv" else "jsonl"
