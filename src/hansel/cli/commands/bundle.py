"""`hansel bundle` and `hansel verify`."""

import io
from pathlib import Path
from typing import Annotated
from uuid import UUID

import typer

from hansel.cli.output import EXIT_MATCHED, EXIT_UNUSABLE, complain, printable, stderr, stdout
from hansel.cli.saving import saving_to
from hansel.errors import BadInputError

app = typer.Typer()


@app.command()
def bundle(
    run_id: Annotated[UUID, typer.Argument(metavar="RUN_ID")],
    output: Annotated[Path | None, typer.Option("--output", "-o", help="By default, hansel-RUN_ID.zip.")] = None,
) -> None:
    """Save a stored run's report, trajectory, snapshots and reviews, with their hashes."""
    from hansel.bundles.verifying import fingerprint_of
    from hansel.client import Client

    output, content = output or Path(f"hansel-{run_id}.zip"), io.BytesIO()
    with Client() as client, saving_to(output) as file:
        client.export_bundle(run_id, content)
        file.write(content.getvalue())
    stderr.print(printable(f"Saved {output}, with the fingerprint {fingerprint_of(content)}"), soft_wrap=True)


@app.command()
def verify(
    paths: Annotated[list[Path], typer.Argument(metavar="BUNDLE...", readable=False)],
    fingerprint: Annotated[str | None, typer.Option(help="The one that `hansel bundle` printed.")] = None,
) -> None:
    """Check evidence bundles, offline: every hash, and that every snippet is an exact slice. Exits 1 on a fault."""
    from hansel.bundles.verifying import verify_bundle

    status = 0
    for path in paths:
        try:
            result = verify_bundle(path, fingerprint)
        except BadInputError as error:
            complain(str(error))
            status = EXIT_UNUSABLE
            continue
        if result.faults:
            status = max(status, EXIT_MATCHED)
            lines = [f"{path}: FAILED", *(f"  {fault}" for fault in result.faults)]
        else:
            checked = f"files: {result.files}, snippets: {result.snippets}, fingerprint: {result.fingerprint}"
            lines = [f"{path}: intact ({checked})"]
        stdout.print(printable("\n".join(lines)), style="red" if result.faults else "green", soft_wrap=True)
    raise typer.Exit(status)
