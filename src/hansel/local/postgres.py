"""A private Postgres, with a password, on loopback only."""

import hashlib
import os
import pwd
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psutil

from hansel.errors import MisconfiguredError
from hansel.local.child import Child
from hansel.local.folders import is_root, write_private
from hansel.local.ports import LOOPBACK, free_port

# Plain C would fold the case of ASCII letters only.
_UTF8_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
# Durability is left at its defaults, which are on.
_TUNING = {
    "max_connections": "300",
    "shared_buffers": "256MB",
    "work_mem": "16MB",
    "maintenance_work_mem": "128MB",
    "max_wal_size": "2GB",
    "random_page_cost": "1.1",
    # A search for a rare word reads scattered pages, so ask for them together. On macOS Postgres may refuse to.
    "effective_io_concurrency": "0" if sys.platform == "darwin" else "64",
    "jit": "off",  # Compiling takes longer than any of our queries.
    "dynamic_shared_memory_type": "mmap",  # Containers have little room in /dev/shm.
    "unix_socket_directories": "",
    "timezone": "UTC",
}


def cluster_version(folder: Path) -> int | None:
    """The major version that wrote the cluster in `folder`, if there is one."""
    try:
        return int((folder / "data/PG_VERSION").read_text())
    except OSError:
        return None


class LocalPostgres:
    """The cluster in `folder/data`, made on first use."""

    def __init__(self, program: Path, folder: Path, logs: Path, password: str) -> None:
        self._program, self._folder, self._logs, self._password = program, folder, logs, password
        self._port = free_port()
        # Shown in the title of each of its processes, which is how we know those that outlive it.
        self._title = "hansel-" + hashlib.sha256(bytes(folder.resolve())).hexdigest()[:16]
        self._as_its_user: dict[str, Any] = {"cwd": "/"}
        self._folder_for_its_user = folder
        self._descriptor: int | None = None

    @property
    def url(self) -> str:
        return f"postgresql://hansel:{self._password}@{LOOPBACK}:{self._port}/postgres"

    def __enter__(self) -> Self:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        if is_root():
            self._hand_over()
        if cluster_version(self._folder) is None:
            self._create_cluster()
        return self

    def __exit__(self, *_: object) -> None:
        self._end_survivors()
        if self._descriptor is not None:
            os.close(self._descriptor)

    def child(self, overrides: Mapping[str, str] | None = None) -> Child:
        options = {"listen_addresses": LOOPBACK, "port": self._port, "cluster_name": self._title}
        flags = [f"--{name}={value}" for name, value in (options | dict(overrides or {})).items()]
        return Child(
            "postgres",
            [self._program, "-D", self._folder_for_its_user / "data", *flags],
            self._logs / "postgres.log",
            is_ready=self._is_ready,
            env=_plain_environment(),
            popen_options=self._as_its_user,
            before_start=self._clear_the_way,
            stop_signal=signal.SIGINT,  # SIGTERM would wait for every client to leave.
            stop_seconds=60,
            orphan_signal=signal.SIGQUIT,
        )

    def _hand_over(self) -> None:
        """Postgres refuses to run as root, so its folder and its processes go to another user."""
        if sys.platform != "linux":
            raise MisconfiguredError("Postgres cannot run as root. Run as an ordinary user, or set HANSEL_DATABASE_URL")
        user = _unprivileged_user()
        if self._folder.stat().st_uid != user.pw_uid:
            for path in (self._folder, *self._folder.rglob("*")):
                os.lchown(path, user.pw_uid, user.pw_gid)
        # That user may not pass through the folders above, such as root's home, but can start from an open one.
        self._descriptor = os.open(self._folder, os.O_RDONLY | os.O_DIRECTORY)
        self._folder_for_its_user = Path(f"/proc/self/fd/{self._descriptor}")
        self._as_its_user |= {
            "user": user.pw_uid,
            "group": user.pw_gid,
            "extra_groups": [],
            "pass_fds": [self._descriptor],
        }

    def _create_cluster(self) -> None:
        """Built under another name, so that an interruption never leaves half a cluster."""
        draft, password_file = self._folder / "draft", self._folder / "password"
        shutil.rmtree(draft, ignore_errors=True)
        write_private(password_file, self._password)
        os.lchown(password_file, self._folder.stat().st_uid, -1)
        initdb = self._program.with_name("initdb")
        options = ["--username=hansel", "--auth=scram-sha-256", "--encoding=UTF8", f"--locale={_UTF8_LOCALE}"]
        paths = [f"--pgdata={self._folder_for_its_user}/draft", f"--pwfile={self._folder_for_its_user}/password"]
        try:
            subprocess.run(
                [initdb, *options, *paths],
                env=_plain_environment(),
                capture_output=True,
                text=True,
                check=True,
                **self._as_its_user,
            )
        except PermissionError as error:
            raise MisconfiguredError(
                f"the user that runs Postgres cannot reach {initdb}. Set HANSEL_CACHE_DIR or HANSEL_POSTGRES to a "
                "place that every user can read"
            ) from error
        except subprocess.CalledProcessError as error:
            raise MisconfiguredError(f"initdb failed in {self._folder}: {error.stderr.strip()}") from error
        finally:
            password_file.unlink()
        with (draft / "postgresql.conf").open("a") as config:
            config.writelines(f"{name} = '{value}'\n" for name, value in _TUNING.items())
        draft.rename(self._folder / "data")

    def _is_ready(self) -> bool:
        try:
            return (self._folder / "data/postmaster.pid").read_text().split()[-1:] == ["ready"]
        except FileNotFoundError:
            return False

    def _clear_the_way(self) -> None:
        """After a kill, busy backends hold on to the old shared memory, and the pid file may name another process."""
        self._end_survivors()
        (self._folder / "data/postmaster.pid").unlink(missing_ok=True)

    def _end_survivors(self) -> None:
        deadline = time.monotonic() + 30
        while survivors := [process for process in psutil.process_iter() if self._is_ours(process)]:
            if time.monotonic() > deadline:
                raise MisconfiguredError(
                    f"process {survivors[0].pid} of an earlier Postgres in {self._folder} won't end"
                )
            for process in survivors:
                with suppress(psutil.Error):
                    process.kill()
            time.sleep(0.05)

    def _is_ours(self, process: psutil.Process) -> bool:
        try:
            return process.name().startswith("postgres") and self._title in " ".join(process.cmdline())
        except psutil.Error:
            return False


def _unprivileged_user() -> pwd.struct_passwd:
    for name in ("postgres", "nobody"):
        with suppress(KeyError):
            return pwd.getpwnam(name)
    raise MisconfiguredError("Postgres cannot run as root, and there is no other user. Add one with: useradd postgres")


def _plain_environment() -> dict[str, str]:
    """Without our secrets, and without the `PG*` variables that were meant for another server."""
    return {"PATH": os.environ.get("PATH", os.defpath), "LC_ALL": "C"}
