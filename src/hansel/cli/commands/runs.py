"""`hansel runs`, `hansel evidence` and `hansel show`."""

from typing import Annotated, Literal
from uuid import UUID

import typer

from hansel.cli.filters import EVIDENCE_OPTIONS, RUN_OPTIONS, Filters, filtered_by
from hansel.cli.output import print_line, stdout
from hansel.cli.remote import AsJson

app = typer.Typer()

Limit = Annotated[int, typer.Option(min=1, help="The most to print. `hansel export` gives all.")]


@app.command()
@filtered_by(RUN_OPTIONS)
def runs(
    filters: Filters,
    sort: Annotated[Literal["newest", "oldest", "risk"], typer.Option(help="The order.")] = "newest",
    limit: Limit = 20,
    as_json: AsJson = False,
) -> None:
    """List stored runs."""
    from hansel.cli.listings import print_found, run_lines
    from hansel.client import Client

    with Client() as client:
        print_found(client.runs(sort=sort, limit=limit, **filters), run_lines, as_json=as_json)


@app.command()
@filtered_by(EVIDENCE_OPTIONS)
def evidence(filters: Filters, limit: Limit = 20, as_json: AsJson = False) -> None:
    """Search the snippets that stored answers rest on."""
    from hansel.cli.listings import evidence_lines, print_found
    from hansel.client import Client

    with Client() as client:
        print_found(client.evidence(limit=limit, **filters), evidence_lines, as_json=as_json)


@app.command()
def show(run_id: Annotated[UUID, typer.Argument(metavar="RUN_ID")], as_json: AsJson = False) -> None:
    """Print a stored run's report."""
    from hansel.cli.summary import summarize
    from hansel.client import Client

    with Client() as client:
        report = client.get_report(run_id)
    if as_json:
        print_line(report.model_dump_json())
    else:
        stdout.print(summarize(report, str(run_id)))
