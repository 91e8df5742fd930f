"""`hansel reaudit` and `hansel replay`."""

from typing import TYPE_CHECKING, Annotated, Literal
from uuid import UUID

import typer

from hansel.cli.filters import RUN_OPTIONS, Filters, filtered_by
from hansel.cli.output import EXIT_UNUSABLE

if TYPE_CHECKING:
    from hansel.client import Client

app = typer.Typer()

RunIds = Annotated[list[UUID] | None, typer.Argument(metavar="RUN_ID...", help="Or choose runs with filters.")]
Everything = Annotated[bool, typer.Option("--all", help="Choose every run.")]
Wait = Annotated[bool, typer.Option("--wait", help="Wait for each result, and print it.")]
Timeout = Annotated[float | None, typer.Option(min=0, help="The most seconds to wait for any one of them.")]


@app.command()
@filtered_by(RUN_OPTIONS)
def reaudit(
    filters: Filters,
    run_ids: RunIds = None,
    everything: Everything = False,
    engine: Annotated[Literal["local", "llm", "cascade"] | None, typer.Option(help="By default, the server's.")] = None,
    wait: Wait = False,
    timeout: Timeout = None,
) -> None:
    """Audit stored runs again, as after an upgrade or with another engine. Earlier reports are kept."""
    from hansel.cli.requeuing import Requeuing
    from hansel.client import Client

    with Client() as client:
        work = Requeuing(client, _chosen(client, run_ids, filters, everything=everything))
        work.audit(engine, wait=wait, timeout=timeout)
    raise typer.Exit(EXIT_UNUSABLE if work.failed else 0)


@app.command()
@filtered_by(RUN_OPTIONS)
def replay(
    filters: Filters,
    run_ids: RunIds = None,
    everything: Everything = False,
    wait: Wait = False,
    timeout: Timeout = None,
) -> None:
    """Have the server replay stored runs' evidence pages, to see what has changed."""
    from hansel.cli.requeuing import Requeuing
    from hansel.client import Client

    with Client() as client:
        work = Requeuing(client, _chosen(client, run_ids, filters, everything=everything))
        work.replay(wait=wait, timeout=timeout)
    raise typer.Exit(EXIT_UNUSABLE if work.failed else 0)


def _chosen(client: "Client", run_ids: list[UUID] | None, filters: Filters, *, everything: bool) -> list[UUID]:
    if bool(run_ids) + bool(filters) + everything != 1:
        raise typer.BadParameter("give one of these: the ids of runs, filters, or --all")
    return run_ids or [run.id for run in client.runs(**filters)]
