"""Finds nats-server and Postgres, and fetches them where they are missing."""

import re
import shutil
import subprocess
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from hansel.errors import MisconfiguredError
from hansel.local import fetching
from hansel.local.folders import cache_dir
from hansel.local.hints import Program, install_command
from hansel.settings import Settings

OLDEST_NATS = (2, 9)
OLDEST_POSTGRES = 14
FETCHED_POSTGRES = 17

_SYSTEM = Path("/")
_NATS_PLACES = ("usr/sbin/nats-server", "bin/nats-server")
# Debian, the PostgreSQL project's RPMs, Alpine and Homebrew keep the server off PATH.
_POSTGRES_PLACES = (
    "usr/lib/postgresql/*/bin/postgres",
    "usr/pgsql-*/bin/postgres",
    "usr/libexec/postgresql*/postgres",
    "opt/homebrew/opt/postgresql*/bin/postgres",
    "usr/local/opt/postgresql*/bin/postgres",
)

Notify = Callable[[str], object]
"""Takes a line of progress for the user."""


@dataclass(frozen=True)
class Installed:
    path: Path
    version: tuple[int, ...]

    @classmethod
    def at(cls, path: Path) -> "Installed | None":
        """The program at `path`, if it runs and tells its version."""
        try:
            said = subprocess.run([path, "--version"], capture_output=True, text=True, timeout=30, check=True).stdout
        except (OSError, subprocess.SubprocessError):
            return None
        number = re.search(r"\d+(\.\d+)*", said)
        return cls(path, tuple(map(int, number[0].split(".")))) if number else None

    def __str__(self) -> str:
        return f"{'.'.join(map(str, self.version))} at {self.path}"


def find_nats(settings: Settings) -> Installed | None:
    if settings.nats_server:
        if found := _first_nats([settings.nats_server]):
            return found
        raise MisconfiguredError(f"HANSEL_NATS_SERVER: {settings.nats_server} is not nats-server 2.9 or later")
    folder = cache_dir(settings) / "nats-server"
    roots = [_SYSTEM, folder] if fetching.is_fetched(folder) else [_SYSTEM]
    return _first_nats([*_on_path("nats-server"), *(root / place for root in roots for place in _NATS_PLACES)])


def ensure_nats(settings: Settings, notify: Notify) -> Installed:
    folder = cache_dir(settings) / "nats-server"
    sources: dict[str, fetching.Source] = {
        "apt": partial(fetching.from_apt, ["nats-server"]),
        "conda-forge": partial(fetching.from_conda_forge, "nats-server>=2.9"),
    }
    return find_nats(settings) or fetch_program(
        "nats-server", folder, sources, lambda: _first_nats(folder / place for place in _NATS_PLACES), notify
    )


def find_postgres(settings: Settings, major: int | None = None) -> Installed | None:
    """A Postgres with its contrib extensions. An existing cluster opens only with its own `major` version."""
    if settings.postgres:
        if found := _first_postgres([settings.postgres], major):
            return found
        wanted = f"{major}, which wrote the data folder," if major else f"{OLDEST_POSTGRES} or later"
        raise MisconfiguredError(
            f"HANSEL_POSTGRES: {settings.postgres} is not Postgres {wanted} with initdb and the contrib extensions"
        )
    installed = (path for place in _POSTGRES_PLACES for path in sorted(_SYSTEM.glob(place), reverse=True))
    fetched = filter(fetching.is_fetched, sorted(cache_dir(settings).glob("postgres-*/"), reverse=True))
    return _first_postgres([*_on_path("postgres"), *installed, *(folder / "bin/postgres" for folder in fetched)], major)


def ensure_postgres(settings: Settings, notify: Notify, major: int | None = None) -> Installed:
    wanted = major or FETCHED_POSTGRES
    folder = cache_dir(settings) / f"postgres-{wanted}"
    sources = {"conda-forge": partial(fetching.from_conda_forge, f"postgresql={wanted}")}
    return find_postgres(settings, major) or fetch_program(
        "postgres", folder, sources, lambda: _first_postgres([folder / "bin/postgres"], wanted), notify
    )


def fetch_program(
    program: Program,
    folder: Path,
    sources: Mapping[str, fetching.Source],
    locate: Callable[[], Installed | None],
    notify: Notify,
) -> Installed:
    """Fetches `program` into `folder`, or says how to install it."""

    def delivered() -> Installed:
        if found := locate():
            return found
        raise fetching.FetchError(f"the copy in {folder} does not run here")

    notify(f"Fetching {program} into {folder}")
    try:
        fetching.fetch(folder, sources, delivered)
        return delivered()
    except fetching.FetchError as error:
        raise MisconfiguredError(
            f"{program} is missing and could not be fetched ({error}). Install it with: {install_command(program)}"
        ) from error


def _on_path(name: str) -> list[Path]:
    found = shutil.which(name)
    return [Path(found)] if found else []


def _working(paths: Iterable[Path]) -> Iterator[Installed]:
    return filter(None, (Installed.at(path.expanduser().resolve()) for path in paths))


def _first_nats(paths: Iterable[Path]) -> Installed | None:
    return next((found for found in _working(paths) if found.version >= OLDEST_NATS), None)


def _first_postgres(paths: Iterable[Path], major: int | None) -> Installed | None:
    for found in _working(paths):
        fits = found.version[0] == major if major else found.version[0] >= OLDEST_POSTGRES
        if fits and found.path.with_name("initdb").exists() and _has_contrib(found):
            return found
    return None


def _has_contrib(postgres: Installed) -> bool:
    """Fedora and Alpine ship the contrib extensions apart from the server."""
    prefix, major = postgres.path.parents[1], postgres.version[0]
    shares = [prefix / "share", _SYSTEM / f"usr/share/postgresql/{major}", _SYSTEM / f"usr/share/postgresql{major}"]
    layouts = ("extension/pg_trgm.control", "p*sql*/extension/pg_trgm.control")
    return any(any(share.glob(layout)) for share in shares for layout in layouts)
