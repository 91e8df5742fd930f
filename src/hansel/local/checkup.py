"""What `hansel up` would use on this machine."""

import asyncio
import os
import platform
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from urllib.parse import urlsplit

import asyncpg
import nats

from hansel.chromium import ensure_chromium, find_chromium, try_chromium
from hansel.errors import MisconfiguredError
from hansel.local import programs
from hansel.local.discovery import local_server
from hansel.local.folders import cache_dir, data_dir
from hansel.local.hints import Program, install_command
from hansel.local.postgres import cluster_version
from hansel.local.programs import Installed, Notify
from hansel.settings import Settings

_CONNECT_SECONDS = 10


@dataclass(frozen=True)
class Check:
    subject: str
    ok: bool
    detail: str
    needed: bool = True
    """Whether `hansel up` cannot start without it."""


class Checkup:
    """With `fetch`, missing programs are fetched, and `fetch` is told of the progress."""

    def __init__(self, settings: Settings, fetch: Notify | None = None) -> None:
        self._settings, self._fetch = settings, fetch

    def __iter__(self) -> Iterator[Check]:
        yield Check("Python", True, f"{platform.python_version()} at {sys.executable}")
        yield _check("Postgres", self._postgres)
        yield _check("NATS", self._nats)
        yield _check("Chromium", self._chromium, needed=False)
        yield _check("Data", self._data)
        yield Check("Cache", True, str(cache_dir(self._settings)))
        server = local_server(self._settings)
        yield Check("hansel up", True, f"running at {server[0]}" if server else "not running")

    def _postgres(self) -> str:
        settings = self._settings
        if settings.database_url:
            return asyncio.run(_ask_postgres(settings.database_url.get_secret_value()))
        major = cluster_version(data_dir(settings) / "postgres")
        if self._fetch:
            return str(programs.ensure_postgres(settings, self._fetch, major))
        return _describe("postgres", programs.find_postgres(settings, major))

    def _nats(self) -> str:
        settings = self._settings
        if settings.nats_url:
            return asyncio.run(_ask_nats(settings.nats_url.get_secret_value()))
        if self._fetch:
            return str(programs.ensure_nats(settings, self._fetch))
        return _describe("nats-server", programs.find_nats(settings))

    def _chromium(self) -> str:
        path = ensure_chromium(self._settings, self._fetch) if self._fetch else find_chromium(self._settings)
        return str(try_chromium(path))

    def _data(self) -> str:
        folder = data_dir(self._settings)
        nearest = next(path for path in (folder, *folder.parents) if os.access(path, os.F_OK))
        if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
            raise MisconfiguredError(f"cannot write to {folder}. Set HANSEL_DATA_DIR")
        return str(folder)


def _check(subject: str, look: Callable[[], str], *, needed: bool = True) -> Check:
    try:
        return Check(subject, True, look(), needed)
    except MisconfiguredError as error:
        return Check(subject, False, str(error), needed)


def _describe(program: Program, found: Installed | None) -> str:
    if not found:
        raise MisconfiguredError(
            f"not found. `hansel up` and `hansel doctor --fetch` fetch it, or run: {install_command(program)}"
        )
    return str(found)


async def _ask_postgres(url: str) -> str:
    try:
        connection = await asyncpg.connect(url, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        raise MisconfiguredError(f"HANSEL_DATABASE_URL cannot be used: {str(error) or 'no answer'}") from error
    version = connection.get_server_version().major
    await connection.close()
    if version < programs.OLDEST_POSTGRES:
        raise MisconfiguredError(f"HANSEL_DATABASE_URL is Postgres {version}; use {programs.OLDEST_POSTGRES} or later")
    return f"{version} at {_address(url)}, from HANSEL_DATABASE_URL"


async def _ask_nats(urls: str) -> str:
    causes: list[Exception] = []

    async def note(error: Exception) -> None:
        causes.append(error)

    servers = [url.strip() for url in urls.split(",")]
    try:
        # Without reconnects nats-py tries only one server, and with none allowed it tries for ever.
        client = await nats.connect(servers, max_reconnect_attempts=1, reconnect_time_wait=0, error_cb=note)
    except (OSError, ValueError, nats.errors.Error) as error:
        raise MisconfiguredError(f"HANSEL_NATS_URL cannot be used: {causes[-1] if causes else error}") from error
    async with client:
        try:
            await client.jetstream().account_info()
        except nats.errors.Error as error:
            raise MisconfiguredError("HANSEL_NATS_URL has no JetStream. Start nats-server with --jetstream") from error
        version = client.connected_server_version
    return f"{version.major}.{version.minor}.{version.patch} at {_address(servers[0])}, from HANSEL_NATS_URL"


def _address(url: str) -> str:
    """Without the password."""
    return urlsplit(url).netloc.rpartition("@")[2]
