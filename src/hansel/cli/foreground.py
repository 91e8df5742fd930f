"""Runs the local stack in a terminal until it is told to stop. `hansel up` and `hansel demo` share this."""

import signal
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from rich.text import Text

from hansel.cli.output import printable, stderr, stdout, warn
from hansel.local.discovery import discoverable
from hansel.local.stack import Stack
from hansel.settings import Settings, load_settings

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def local_settings(port: int | None, data_dir: Path | None) -> Settings:
    """The environment's settings, with any options laid over them."""
    options = {"port": port, "data_dir": data_dir}
    return load_settings().model_copy(update={name: value for name, value in options.items() if value is not None})


def sign_in_link(stack: Stack) -> str:
    """The key is in the fragment, which a browser never sends."""
    return f"{stack.url}/signin#key={quote(stack.key, safe='')}"


def run_in_foreground(
    settings: Settings, *, env: Mapping[str, str] | None = None, on_ready: Callable[[Stack], object] | None = None
) -> None:
    """Children are supervised, and a signal is honoured, while `on_ready` runs too."""
    with (
        suppress(KeyboardInterrupt),
        _interrupted_by_signals(),
        Stack(settings, env=env, notify=_tell) as stack,
        discoverable(stack.folder),
    ):
        try:
            _welcome(stack, show_key=settings.api_key is None)
            if on_ready:
                on_ready(stack)
            while True:
                time.sleep(3600)
        finally:
            _tell("Stopping. Jobs in progress finish first; press Ctrl-C again to cut them short")


@contextmanager
def _interrupted_by_signals() -> Iterator[None]:
    last = -1.0

    def interrupt(*_: object) -> None:
        # One Ctrl-C often arrives twice: from the terminal, and passed on by a wrapper such as make.
        nonlocal last
        if (now := time.monotonic()) - last > 1:
            last = now
            raise KeyboardInterrupt

    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    numbers = [number for number in _STOP_SIGNALS if not (under_nohup and number == signal.SIGHUP)]
    before = {number: signal.signal(number, interrupt) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _tell(message: str) -> None:
    with suppress(OSError, SystemExit):  # A closed terminal, on which Rich exits, must not stop the supervisor.
        stderr.print(Text.assemble((time.strftime("%H:%M:%S "), "dim"), printable(message)), soft_wrap=True)


def _welcome(stack: Stack, *, show_key: bool) -> None:
    if stack.why_no_replay:
        warn(f"Replay is off, and everything else works. {stack.why_no_replay}")
    rows = {
        "Sign in": sign_in_link(stack) if show_key else f"{stack.url}/signin, with HANSEL_API_KEY",
        "Send logs": "hansel submit PATH...",
        "Data": str(stack.folder.path),
        "Logs": str(stack.folder.logs),
    }
    stdout.print(Text.assemble("\n", ("HANSEL is ready", "bold green"), f" at {stack.url}\n"))
    for label, value in rows.items():
        stdout.print(Text.assemble((f"  {label:<11}", "bold"), printable(value)), soft_wrap=True)
    stdout.print("\nPress Ctrl-C to stop.\n", style="dim")
