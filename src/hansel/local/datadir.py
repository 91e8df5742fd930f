"""The folder in which one `hansel up` keeps everything."""

import fcntl
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ValidationError

from hansel.errors import MisconfiguredError
from hansel.local.folders import write_private


class RunningServer(BaseModel):
    """What the local CLI needs to reach a `hansel up`."""

    url: str
    key: str
    pid: int


@dataclass(frozen=True)
class DataDir:
    path: Path

    @property
    def logs(self) -> Path:
        return self.path / "logs"

    @property
    def postgres(self) -> Path:
        return self.path / "postgres"

    @property
    def nats(self) -> Path:
        return self.path / "nats"

    @property
    def _server_file(self) -> Path:
        return self.path / "server.json"

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Makes the folder if need be, and keeps every other process out of it."""
        try:
            for folder in (self.path, self.logs, self.nats):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = (self.path / "lock").open("a")
        except OSError as error:
            raise MisconfiguredError(
                f"cannot use {self.path} as the data folder ({error.strerror}). Choose another with --data-dir"
            ) from error
        with lock:
            # A client holds the lock for an instant when it looks for a server.
            deadline = time.monotonic() + 1
            while not _try_lock(lock.fileno(), fcntl.LOCK_EX):
                if time.monotonic() > deadline:
                    raise self._in_use()
                time.sleep(0.05)
            self._server_file.unlink(missing_ok=True)
            try:
                yield
            finally:
                self._server_file.unlink(missing_ok=True)

    def secret(self, name: str, prefix: str = "") -> str:
        """A random secret, made on first use."""
        path = self.path / name
        if not path.exists():
            write_private(path, f"{prefix}{secrets.token_hex(24)}\n")
        return path.read_text().strip()

    def record(self, server: RunningServer) -> None:
        write_private(self._server_file, server.model_dump_json())

    def running_server(self) -> RunningServer | None:
        """The server that runs here now. One that was killed does not count, as its port may be another's."""
        try:
            with (self.path / "lock").open() as lock:
                if _try_lock(lock.fileno(), fcntl.LOCK_SH):
                    return None
            return RunningServer.model_validate_json(self._server_file.read_bytes())
        except (OSError, ValidationError):
            return None

    def _in_use(self) -> MisconfiguredError:
        server = self.running_server()
        detail = f"at {server.url}, process {server.pid}" if server else "still starting"
        return MisconfiguredError(
            f"another `hansel up` is using {self.path} ({detail}). Stop it, or choose another --data-dir"
        )


def _try_lock(descriptor: int, kind: int) -> bool:
    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
