"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Paths = Annotated[
    list[Path],
    typer.Argument(metavar="PATH...", help="Logs, or folders of logs; - is standard input.", readable=False),
]
Task = Annotated[str | None, typer.Option(help="The task, for logs that lack it.")]
Answer = Annotated[str | None, typer.Option(help="The agent's answer, for logs that lack it.")]
Labels = Annotated[list[str] | None, typer.Option("--label", metavar="KEY=VALUE", help="A label for each run.")]
