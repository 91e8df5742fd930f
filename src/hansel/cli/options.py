"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer


def _as_text(argument: str) -> str:
    """Bytes that are not UTF-8 reach Python as lone surrogates, which no request can carry."""
    return argument.encode(errors="surrogateescape").decode(errors="replace")


Paths = Annotated[
    list[Path],
    typer.Argument(metavar="PATH...", help="Logs, or folders of logs; - is standard input.", readable=False),
]
Task = Annotated[str | None, typer.Option(parser=_as_text, metavar="TEXT", help="The task, for logs that lack it.")]
Answer = Annotated[
    str | None, typer.Option(parser=_as_text, metavar="TEXT", help="The agent's answer, for logs that lack it.")
]
Labels = Annotated[
    list[str] | None, typer.Option("--label", parser=_as_text, metavar="KEY=VALUE", help="A label for each run.")
]
