"""How a client command finds a `hansel up` that the same user runs on this machine."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from hansel.local.datadir import DataDir
from hansel.local.folders import data_dir
from hansel.settings import Settings


def local_server(settings: Settings) -> tuple[str, str] | None:
    """The URL and key of a running `hansel up`.

    With `HANSEL_URL` set, only a server at that very address counts, so that a key never goes to another one.
    """
    wanted = settings.url and settings.url.rstrip("/").lower().replace("//localhost:", "//127.0.0.1:", 1)
    for folder in _candidates(settings):
        server = DataDir(folder).running_server()
        if server and wanted in (None, server.url):
            return server.url, server.key
    return None


@contextmanager
def discoverable(folder: DataDir) -> Iterator[None]:
    """Leaves a link to `folder` where clients look, so that they need not be told a custom data folder."""
    link = _links() / str(os.getpid())
    with suppress(OSError):  # Without a home to write to, clients need HANSEL_DATA_DIR.
        link.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        for other in link.parent.iterdir():
            if other == link or not DataDir(other).running_server():
                other.unlink(missing_ok=True)
        link.symlink_to(folder.path)
    try:
        yield
    finally:
        with suppress(OSError):
            link.unlink()


def _links() -> Path:
    return platformdirs.user_state_path("hansel") / "running"


def _candidates(settings: Settings) -> Iterator[Path]:
    """The chosen data folder alone; else the default one, then the others from the newest."""
    yield data_dir(settings)
    if not settings.data_dir:
        with suppress(OSError):
            yield from sorted(_links().iterdir(), key=lambda link: link.lstat().st_mtime, reverse=True)
