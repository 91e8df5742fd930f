"""Finds the browser that replay drives, and fetches one where there is none."""

import os
import shlex
import shutil
import subprocess
import sys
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
_DRIVER_LAUNCHER = "playwright-driver"
_PLAYWRIGHT_LAYOUTS = ("chromium_headless_shell-*/*/*headless?shell", "chromium-*/*/chrome")
_FONT_RULES = """<fontconfig>
  <include ignore_missing="yes">/etc/fonts/fonts.conf</include>
  <dir prefix="relative">usr/share/fonts</dir>
  <cachedir prefix="xdg">fontconfig</cachedir>
  <alias><family>serif</family><default><family>Liberation Serif</family></default></alias>
  <alias><family>monospace</family><default><family>Liberation Mono</family></default></alias>
  <match><edit name="family" mode="append_last"><string>Liberation Sans</string></edit></match>
</fontconfig>
"""


def find_chromium(settings: Settings) -> Path:
    """The browser named by the setting, else one on PATH, else Playwright's own, else one that we fetched.

    Call it before starting Playwright, whose environment it may have to prepare.
    """
    # A snap is confined, so it cannot use the profile folder that Playwright makes for it.
    usable = (path for path in _candidates(settings) if os.access(path, os.X_OK) and path.resolve().name != "snap")
    if browser := _chosen(settings) or next(usable, None):
        _lend_libraries_to_playwright(browser)
        return browser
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
    fetch_program("chromium", folder, sources, lambda: next(map(Installed.at, _browsers_in(folder)), None), notify)
    return find_chromium(settings)


def try_chromium(path: Path) -> Installed:
    """Runs the browser and Playwright's driver once, since either may lack a system library."""
    fix = f"Install what it needs with: {install_command('chromium')}"
    if not (found := Installed.at(path)):
        raise MisconfiguredError(f"{path} does not start. {fix}")
    if subprocess.run([sys.executable, "-m", "playwright", "--version"], capture_output=True).returncode:
        raise MisconfiguredError(f"Playwright's driver does not start. {fix}")
    return found


def _chosen(settings: Settings) -> Path | None:
    if not settings.chromium:
        return None
    if found := shutil.which(settings.chromium.expanduser()):
        return Path(found).absolute()
    raise MisconfiguredError(f"HANSEL_CHROMIUM: {settings.chromium} is not a program")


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
    """Unpacks Debian's headless shell, with launchers that point at the libraries and fonts beside it."""
    fetching.from_apt([_SHELL, "fonts-liberation", "libatomic1"], folder)
    (folder / "fonts.conf").write_text(_FONT_RULES)
    libraries = sorted({str(library.parent) for library in folder.glob("**/lib/**/*.so*")})
    variables = {"LD_LIBRARY_PATH": ":".join(libraries), "FONTCONFIG_FILE": str(folder / "fonts.conf")}
    exports = "".join(f"export {name}={shlex.quote(value)}\n" for name, value in variables.items())
    programs = {
        _SHELL: shlex.quote(str(folder / "usr/lib/chromium" / _SHELL)),
        _DRIVER_LAUNCHER: '"${1%/package/cli.js}/node"',  # Playwright's own Node, found from the script it is given.
    }
    for name, program in programs.items():
        (folder / name).write_text(f'#!/bin/sh\n{exports}exec {program} "$@"\n')
        (folder / name).chmod(0o755)


def _lend_libraries_to_playwright(browser: Path) -> None:
    """Playwright's driver needs libatomic, which a minimal system has only beside a browser that we fetched."""
    if (launcher := browser.with_name(_DRIVER_LAUNCHER)).exists():
        os.environ.setdefault("PLAYWRIGHT_NODEJS_PATH", str(launcher))
