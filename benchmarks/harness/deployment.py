"""A private `hansel up` with durable settings, and direct questions to its database."""

import asyncio
import os
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import asyncpg

from hansel.local.stack import Stack
from hansel.settings import Settings


@contextmanager
def deployment(copies=None, nats_nodes=1, **env):
    """No replayer runs unless `copies` asks for one."""
    # The developer's own settings would change a figure, or point the load at their servers.
    for name in [name for name in os.environ if name.startswith("HANSEL_")]:
        if name not in {"HANSEL_CACHE_DIR", "HANSEL_CHROMIUM", "HANSEL_NATS_SERVER", "HANSEL_POSTGRES"}:
            del os.environ[name]
    with (
        tempfile.TemporaryDirectory(prefix="hansel-benchmark-") as folder,
        Stack(
            Settings(data_dir=folder, port=0),
            env={name: str(value) for name, value in env.items()},
            copies={"replayer": 0} | (copies or {}),
            nats_nodes=nats_nodes,
        ) as stack,
    ):
        yield stack


@contextmanager
def database(url):
    """Yields `ask(sql, *arguments)`, which gives rows."""
    with asyncio.Runner() as runner:
        connection = runner.run(asyncpg.connect(url))
        try:
            yield lambda sql, *arguments: runner.run(connection.fetch(sql, *arguments))
        finally:
            runner.run(connection.close())


def wait_for_count(url, rows, count, seconds=1800):
    """Returns once `SELECT count(*) FROM rows` has reached `count`."""
    deadline = time.monotonic() + seconds
    with database(url) as ask:
        while (found := ask(f"SELECT count(*) FROM {rows}")[0][0]) < count:
            if time.monotonic() > deadline:
                raise TimeoutError(f"only {found} of {count} {rows} after {seconds} s")
            time.sleep(0.1)


def peak_megabytes(pid):
    """The most that a process has had resident; 0 once it has ended."""
    _, found, rest = Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")
    return int(rest.split()[0]) * 1024 / 1e6 if found else 0
