"""Finds the browser that replay drives, and fetches one where there is none."""

import os
import shlex
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import platformdirs

from hansel.errors import MisconfiguredError
from hansel.local import fetching
from hansel.local.folders import cache_dir
from hansel.local.hints import install_command
from hansel.local.programs import Installed, Notify, fetch_program
from hansel.settings import Settings

# The headless shell comes first: it starts faster than the whole browser and calls no outside host.
_SHELL = "chromium-headless-shell"
_ON_PATH = (_SHELL, "chrome-headless-shell", "chromium", "google-chrome")
_OFF_PATH = (
    "/usr/lib64/chromium-browser/chromium-browser",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
_PLAYWRIGHT_LAYOUTS = ("chromium_headless_shell-*/*/*headless?shell", "chromium-*/*/chrome")


def find_chromium(settings: Settings) -> Path:
    """The browser named by the setting, else one on PATH, else Playwright's own, else one that we fetched."""
    if settings.chromium:
        if found := shutil.which(settings.chromium.expanduser()):
            return Path(found).absolute()
        raise MisconfiguredError(f"HANSEL_CHROMIUM: {settings.chromium} is not a program")
    for path in _candidates(settings):
        # A snap is confined, so it cannot use the profile folder that Playwright makes for it.
        if os.access(path, os.X_OK) and path.resolve().name != "snap":
            return path
    raise MisconfiguredError(
        f"Chromium was not found. Get it with `hansel doctor --fetch`, or with: {install_command('chromium')}"
    )


def ensure_chromium(settings: Settings, notify: Notify = lambda _: None) -> Path:
    """Like `find_chromium`, but fetches a browser into the cache folder if there is none."""
    try:
        return find_chromium(settings)
    except MisconfiguredError:
        if settings.chromium:
            raise
    folder = cache_dir(settings) / "chromium"
    sources: dict[str, fetching.Source] = {"apt": _from_apt, "Playwright": partial(fetching.from_playwright, _SHELL)}
    return fetch_program(
        "chromium", folder, sources, lambda: next(map(Installed.at, _browsers_in(folder)), None), notify
    ).path


def try_chromium(path: Path) -> Installed:
    """Runs the browser once. A downloaded one often lacks the system libraries that it needs."""
    if found := Installed.at(path):
        return found
    raise MisconfiguredError(f"{path} does not start. Install what it needs with: {install_command('chromium')}")


def _candidates(settings: Settings) -> Iterator[Path]:
    yield from map(Path, filter(None, map(shutil.which, _ON_PATH)))
    yield from map(Path, _OFF_PATH)
    playwright = os.environ.get("PLAYWRIGHT_BROWSERS_PATH") or platformdirs.user_cache_path() / "ms-playwright"
    yield from _browsers_in(Path(playwright))
    if fetching.is_fetched(folder := cache_dir(settings) / "chromium"):
        yield from _browsers_in(folder)


def _browsers_in(folder: Path) -> Iterator[Path]:
    for layout in (_SHELL, *_PLAYWRIGHT_LAYOUTS):
        yield from sorted(folder.glob(layout), reverse=True)


def _from_apt(folder: Path) -> None:
    """Unpacks Debian's headless shell, with a launcher that points it at the libraries and fonts beside it."""
    fetching.from_apt([_SHELL, "fonts-liberation"], folder)
    libraries = {library.parent for library in folder.glob("**/lib/**/*.so*")}
    (folder / "fonts.conf").write_text(
        '<fontconfig><include ignore_missing="yes">/etc/fonts/fonts.conf</include>'
        '<dir prefix="relative">usr/share/fonts</dir><cachedir prefix="xdg">fontconfig</cachedir></fontconfig>\n'
    )
    launcher = folder / _SHELL
    launcher.write_text(
        "#!/bin/sh\n"
        f"export LD_LIBRARY_PATH={shlex.quote(':'.join(sorted(map(str, libraries))))}\n"
        f"export FONTCONFIG_FILE={shlex.quote(str(folder / 'fonts.conf'))}\n"
        f'exec {shlex.quote(str(folder / "usr/lib/chromium" / _SHELL))} "$@"\n'
    )
    launcher.chmod(0o755)
