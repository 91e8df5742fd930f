"""What the commands that talk to a server have in common."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table
from rich.text import Text

from hansel.cli.output import print_line, printable, stderr, stdout

if TYPE_CHECKING:
    from pydantic import BaseModel

    from hansel.client.admin import Admin

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


@contextmanager
def admin_client() -> Iterator["Admin"]:
    from hansel.client import Client

    with Client() as client:
        yield client.admin


def print_records(records: Iterable["BaseModel"], columns: Sequence[str], *, as_json: bool) -> None:
    if as_json:
        for record in records:
            print_line(record.model_dump_json())
        return
    table = Table(box=None, pad_edge=False)
    for column in columns:
        table.add_column(column.replace("_", " "), overflow="fold", no_wrap=column == "id")
    for record in records:
        table.add_row(*(_cell(getattr(record, column)) for column in columns))
    if table.rows:
        stdout.print(table)
    else:
        stderr.print("There are none.")


def print_secret(secret: str, what: str) -> None:
    """Only the secret goes to standard output, so that a script can take it."""
    stderr.print(printable(f"{what} It is shown only this once."), soft_wrap=True)
    stdout.print(secret, soft_wrap=True)


def _cell(value: object) -> Text:
    if isinstance(value, datetime):
        return Text(f"{value.astimezone():%Y-%m-%d %H:%M}")
    return Text(printable(", ".join(value) if isinstance(value, list) else "" if value is None else str(value)))
