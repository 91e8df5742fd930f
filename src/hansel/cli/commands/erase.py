"""`hansel erase` and `hansel hold`."""

from typing import Annotated
from uuid import UUID

import typer

from hansel.cli.output import stderr
from hansel.cli.remote import admin_client

app = typer.Typer()

RunIds = Annotated[list[UUID], typer.Argument(metavar="RUN_ID...")]


@app.command()
def erase(run_ids: RunIds) -> None:
    """Erase stored runs for good, with their reports, replays, reviews and blobs."""
    with admin_client() as admin:
        for run_id in run_ids:
            admin.erase(run_id)
            stderr.print(f"Erased {run_id}")


@app.command()
def hold(run_ids: RunIds, release: Annotated[bool, typer.Option("--release", help="End the hold.")] = False) -> None:
    """Keep stored runs from retention and erasure."""
    with admin_client() as admin:
        for run_id in run_ids:
            run = admin.release(run_id) if release else admin.hold(run_id)
            stderr.print(f"{run.id} is {'on' if run.hold else 'no longer on'} hold")
