"""The entry point: gathers the commands, and turns expected errors into a message and an exit code."""

import gc
import importlib
import os
import pkgutil
import sys
import threading
import time
from contextlib import suppress
from typing import Annotated

import typer

from hansel.cli import commands
from hansel.cli.output import EXIT_PIPE_CLOSED, EXIT_UNUSABLE, complain
from hansel.errors import HanselError

_LINGER_SECONDS = 1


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
    # An audit makes very many short-lived objects and almost no cycles, so Python's default collects far too often.
    gc.set_threshold(50_000)
    # The local engine's matrices are tiny, and NumPy would start a thread and reserve memory for every core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    code = _run()
    # Python would wait for every thread, and one that waits for a model can outlast Ctrl-C or a drain by minutes.
    if not _threads_end():
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(code)
    sys.exit(code)


def _run() -> int:
    try:
        build_app()(prog_name="hansel")
    except SystemExit as ending:
        # Typer and Rich exit with 1 when the reader has left, which would say that --fail-on matched.
        return EXIT_PIPE_CLOSED if isinstance(ending.__context__, BrokenPipeError) else int(ending.code or 0)
    except (HanselError, OSError) as error:
        complain(str(error))
        return EXIT_UNUSABLE
    return 0


def _threads_end() -> bool:
    others = [thread for thread in threading.enumerate() if not thread.daemon and thread is not threading.main_thread()]
    deadline = time.monotonic() + _LINGER_SECONDS
    for thread in others:
        thread.join(deadline - time.monotonic())
    return not any(thread.is_alive() for thread in others)
