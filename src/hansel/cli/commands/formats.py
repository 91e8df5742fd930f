"""`hansel formats`"""

import json
from typing import Annotated

import typer

from hansel.cli.output import stdout

app = typer.Typer()


@app.command()
def formats(as_json: Annotated[bool, typer.Option("--json", help="Print one format a line, as JSON.")] = False) -> None:
    """List the log formats that can be read, with what each can and cannot show."""
    from rich import box
    from rich.table import Table
    from rich.text import Text

    from hansel_normalizer import registry

    known = sorted(registry.formats(), key=lambda found: found.name)
    if as_json:
        for found in known:
            typer.echo(json.dumps({key: getattr(found, key) for key in ("name", "description", "shows", "lacks")}))
        return
    table = Table("Format", "Shows", "Cannot show", box=box.HORIZONTALS, show_lines=True)
    for found in known:
        table.add_row(Text.assemble((found.name, "bold"), "\n", (found.description, "dim")), found.shows, found.lacks)
    stdout.print(table)
