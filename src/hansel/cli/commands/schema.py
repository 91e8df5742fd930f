"""`hansel schema`."""

import json
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def schema(name: Annotated[str, typer.Argument(help="trajectory, report, event, webhook or bundle.")]) -> None:
    """Print the JSON Schema of a format."""
    from hansel.schemas import json_schema

    typer.echo(json.dumps(json_schema(name), indent=2))
