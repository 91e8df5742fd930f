"""One supervised program: how to start it, tell that it is ready, and stop it."""

import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil

_PR_SET_PDEATHSIG = 1
_LOG_LIMIT = 32 * 2**20


@dataclass(eq=False)
class Child:
    name: str
    command: Sequence[str | Path]
    log: Path
    is_ready: Callable[[], bool]
    env: Mapping[str, str] | None = None
    popen_options: Mapping[str, Any] = field(default_factory=dict)
    before_start: Callable[[], object] = lambda: None
    stop_signal: signal.Signals = signal.SIGTERM
    stop_seconds: float = 30
    orphan_signal: signal.Signals = signal.SIGKILL
    """What Linux sends the child if we die without stopping it."""
    process: subprocess.Popen[bytes] | None = field(default=None, init=False)

    @property
    def pid(self) -> int | None:
        """The process id, while it runs."""
        process = self.process  # Read once: the supervisor's thread may replace it.
        return process.pid if process and process.poll() is None else None

    def start(self) -> None:
        """Linux ties the child to the calling thread, which must therefore outlive it."""
        self.before_start()
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                # Ctrl-C then reaches only us, and we choose the order of stopping.
                start_new_session=True,
                preexec_fn=_die_with_parent(self.orphan_signal),
                **self.popen_options,
            )
        with suppress(psutil.Error):
            self.log.with_suffix(".pid").write_text(_identity(psutil.Process(self.process.pid)))

    def send(self, number: signal.Signals) -> None:
        if process := self.process:
            process.send_signal(number)

    def kill(self) -> None:
        if process := self.process:
            process.kill()
            process.wait()

    def reap(self, patience: float = 0) -> None:
        """Waits for the process to end, then kills whatever is left of it and its group."""
        if self.process:
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(patience)
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None
            self.log.with_suffix(".pid").unlink(missing_ok=True)

    def how_it_ended(self) -> str:
        code = self.process.returncode if self.process else 0
        return f"was ended by signal {-code}" if code < 0 else f"exited with code {code}"

    def last_words(self, lines: int = 5) -> str:
        with self.log.open("rb") as log:
            log.seek(max(0, self.log.stat().st_size - 4096))
            return "\n".join(log.read().decode(errors="replace").strip().splitlines()[-lines:])

    def trim_log(self) -> None:
        """Moves a long log to `NAME.log.1`. It is emptied in place, because the child holds it open."""
        with suppress(OSError):
            if self.log.stat().st_size > _LOG_LIMIT:
                self.log.with_suffix(".log.1").write_bytes(self.log.read_bytes())
                os.truncate(self.log, 0)


def copy_name(kind: str, index: int) -> str:
    """`extractor`, `extractor-2`, `extractor-3` and so on."""
    return f"{kind}-{index + 1}" if index else kind


def end_leftovers(logs: Path) -> None:
    """Kills the children of a supervisor that was itself killed, on a system that does not do so for us."""
    for path in logs.glob("*.pid"):
        with suppress(psutil.Error, ValueError):
            process = psutil.Process(int(path.read_text().partition("\n")[0]))
            if _identity(process) == path.read_text():
                process.kill()
        path.unlink()


def _identity(process: psutil.Process) -> str:
    """With its start time, since an id alone may have passed to another process."""
    return f"{process.pid}\n{process.create_time()}\n"


def _die_with_parent(number: signal.Signals) -> Callable[[], None] | None:
    if sys.platform != "linux":
        return None
    # Looked up now, since little is safe between fork and exec.
    prctl, parent, death_signal = ctypes.CDLL(None).prctl, os.getpid(), int(number)

    def arm() -> None:
        prctl(_PR_SET_PDEATHSIG, death_signal)
        if os.getppid() != parent:
            os._exit(1)

    return arm
