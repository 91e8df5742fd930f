"""`hansel stats`."""

from typing import Annotated, Literal

import typer

from hansel.cli.filters import RUN_OPTIONS, Filters, filtered_by
from hansel.cli.output import print_line, stdout
from hansel.cli.remote import AsJson

app = typer.Typer()


@app.command()
@filtered_by(RUN_OPTIONS)
def stats(
    filters: Filters,
    by: Annotated[str | None, typer.Option(help="Group by agent, version, model, site or label:KEY.")] = None,
    worst: Annotated[bool, typer.Option("--worst", help="Rank the groups by unsupported runs.")] = False,
    limit: Annotated[int, typer.Option(min=1, max=1000, help="The most groups.")] = 20,
    interval: Annotated[Literal["hour", "day", "month"] | None, typer.Option(help="Add a row for each.")] = None,
    as_json: AsJson = False,
) -> None:
    """Count stored runs, and estimate the true error rate."""
    from hansel.cli.listings import statistics_tables
    from hansel.client import Client

    with Client() as client:
        found = client.stats(
            interval=interval, group_by=by, rank_by="unsupported" if worst else "runs", limit=limit, **filters
        )
    if as_json:
        print_line(found.model_dump_json())
    else:
        stdout.print(statistics_tables(found, by or "", interval or ""))
