"""`hansel failures`."""

from typing import Annotated
from uuid import UUID

import typer

from hansel.cli.output import stderr
from hansel.cli.remote import AsJson, admin_client, print_records

app = typer.Typer(name="failures", help="See and retry the jobs that were given up.", no_args_is_help=True)


@app.command("list")
def list_failures(as_json: AsJson = False) -> None:
    """List the failures with their reasons, newest first."""
    with admin_client() as admin:
        print_records(admin.failures(), ["id", "stage", "failed_at", "error"], as_json=as_json)


@app.command()
def retry(
    failure_ids: Annotated[list[UUID] | None, typer.Argument(metavar="ID...")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Retry every failure.")] = False,
) -> None:
    """Queue failed jobs again."""
    if bool(failure_ids) == everything:
        raise typer.BadParameter("give either the ids of failures or --all")
    with admin_client() as admin:
        chosen = failure_ids or [failure.id for failure in admin.failures()]
        for failure_id in chosen:
            admin.retry(failure_id)
    stderr.print(f"Queued again: {len(chosen)}")
