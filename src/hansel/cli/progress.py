"""A progress bar on standard error, shown only on a terminal and only for more than one item."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from hansel.cli.output import stderr, stdout

ItemT = TypeVar("ItemT")


def tracked(items: Iterable[ItemT], total: int, description: str) -> Iterator[ItemT]:
    if total < 2 or not stderr.is_terminal:
        yield from items
        return
    columns = TextColumn(description), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    # Results pass above the bar when they share its terminal, and must not be touched when they are piped.
    with Progress(*columns, console=stderr, transient=True, redirect_stdout=stdout.is_terminal) as progress:
        yield from progress.track(items, total)
