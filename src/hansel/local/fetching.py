"""Fetches programs into a cache folder, without root and without changing the system."""

import asyncio
import fcntl
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from hansel.errors import MisconfiguredError

Source = Callable[[Path], None]
"""Fills the folder that it is given, or raises `FetchError`."""

_COMPLETE = ".complete"
_TIMEOUT_SECONDS = 900


class FetchError(MisconfiguredError):
    """A source could not deliver."""


def is_fetched(folder: Path) -> bool:
    return (folder / _COMPLETE).exists()


def fetch(folder: Path, sources: Mapping[str, Source], check: Callable[[], object]) -> None:
    """Fills `folder` from the first source whose delivery passes `check`. Safe to call from many processes."""
    failures = []
    try:
        with _turn_at(folder):
            if is_fetched(folder):
                return
            for name, source in sources.items():
                # Filled in place, since conda packages have their own path written into them.
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                try:
                    source(folder)
                    check()
                except MisconfiguredError as error:
                    failures.append(f"{name}: {error}")
                else:
                    (folder / _COMPLETE).touch()
                    return
            shutil.rmtree(folder, ignore_errors=True)
    except OSError as error:
        raise FetchError(f"cannot write to {folder.parent} ({error.strerror}); set HANSEL_CACHE_DIR") from error
    raise FetchError("; ".join(failures))


@contextmanager
def _turn_at(folder: Path) -> Iterator[None]:
    umask = os.umask(0o022)  # Another user may have to run what root fetches.
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with folder.with_name(f"{folder.name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
    finally:
        os.umask(umask)


def from_apt(packages: list[str], folder: Path) -> None:
    """Unpacks packages of the system's own archive, with whatever they need that the system lacks."""
    with tempfile.TemporaryDirectory(prefix="hansel-apt-") as name:
        scratch = Path(name)
        scratch.chmod(0o755)  # As root, apt downloads as a user of its own.
        for part in ("lists", "archives"):
            (scratch / part / "partial").mkdir(parents=True)
        options = [f"Dir::State::Lists={scratch}/lists", f"Dir::Cache={scratch}", "Debug::NoLocking=1"]
        # The system's hooks and cleaners are written for its own lists and archives.
        (scratch / "apt.conf").write_text(
            "#clear APT::Update::Post-Invoke;\n#clear APT::Update::Post-Invoke-Success;\n"
        )
        apt = ["apt-get", "--quiet", "--yes", "-c", f"{scratch}/apt.conf", *(f"-o{option}" for option in options)]
        _run([*apt, "update"])
        _run([*apt, "install", "--download-only", "--reinstall", "--no-install-recommends", *packages])
        for archive in (scratch / "archives").glob("*.deb"):
            _run(["dpkg-deb", "--extract", str(archive), str(folder)])


def from_conda_forge(spec: str, folder: Path) -> None:
    import rattler

    async def solve_and_install(scratch: Path) -> None:
        gateway, system = rattler.Gateway(scratch / "index"), rattler.VirtualPackage.detect()
        records = await rattler.solve(["conda-forge"], [spec], gateway, virtual_packages=system)
        await rattler.install(records, folder, cache_dir=scratch / "downloads", show_progress=False)

    try:
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            asyncio.run(solve_and_install(Path(scratch)))
    except Exception as error:  # rattler's errors share no base class.
        raise FetchError(_last_line(str(error))) from error


def from_playwright(browser: str, folder: Path) -> None:
    _run([sys.executable, "-m", "playwright", "install", browser], PLAYWRIGHT_BROWSERS_PATH=str(folder))


def _run(command: list[str], **env: str) -> None:
    try:
        subprocess.run(
            command,
            env=os.environ | env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=_TIMEOUT_SECONDS,
            check=True,
        )
    except FileNotFoundError:
        raise FetchError(f"this system has no {command[0]}") from None
    except subprocess.TimeoutExpired:
        raise FetchError(f"no result after {_TIMEOUT_SECONDS} seconds") from None
    except subprocess.CalledProcessError as error:
        raise FetchError(_last_line(error.stderr or error.stdout)) from None


def _last_line(output: str) -> str:
    """The last line that says something, leaving out a stack trace."""
    lines = [line.strip() for line in output.splitlines()]
    return next((line for line in reversed(lines) if line and not line.startswith("at ")), "failed")
