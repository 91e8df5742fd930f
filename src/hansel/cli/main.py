"""The entry point: gathers the commands, and turns expected errors into a message and an exit code."""

import importlib
import pkgutil
import sys
from typing import Annotated

import typer

from hansel.cli import commands
from hansel.cli.output import EXIT_UNUSABLE, complain
from hansel.errors import HanselError


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"hansel {version('hansel-audit')}")
        raise typer.Exit


def _root(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Find the pages and snippets that a web agent's answer rests on."""


def build_app() -> typer.Typer:
    app = typer.Typer(name="hansel", callback=_root, no_args_is_help=True, pretty_exceptions_enable=False)
    for module in pkgutil.iter_modules(commands.__path__):
        app.add_typer(importlib.import_module(f"{commands.__name__}.{module.name}").app)
    return app


def main() -> None:
    try:
        build_app()(prog_name="hansel")
    except HanselError as error:
        complain(str(error))
        sys.exit(EXIT_UNUSABLE)
