"""`hansel up`"""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()

PortOption = Annotated[
    int | None,
    typer.Option(min=0, max=65535, show_default="8400", help="The port of the web app and API. 0 takes a free one."),
]
DataDirOption = Annotated[
    Path | None,
    typer.Option(file_okay=False, show_default="your data folder", help="Where the database, key and logs are kept."),
]


@app.command()
def up(port: PortOption = None, data_dir: DataDirOption = None) -> None:
    """Run NATS, Postgres and the four services on this machine, until Ctrl-C."""
    from hansel.cli.foreground import local_settings, run_in_foreground

    run_in_foreground(local_settings(port, data_dir))
