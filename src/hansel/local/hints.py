"""The command that installs a program on this system."""

import platform
import sys
from typing import Literal

from hansel.local.folders import is_root

Program = Literal["chromium", "nats-server", "postgres"]

_INSTALLERS = {
    "debian": "apt-get install -y",
    "ubuntu": "apt-get install -y",
    "fedora": "dnf install -y",
    "alpine": "apk add",
    "arch": "pacman -S",
    "macos": "brew install",
}
_PACKAGES: dict[Program, dict[str, str]] = {
    # Ubuntu's Chromium is a snap, which Playwright cannot drive.
    "chromium": {
        "debian": "chromium-headless-shell libatomic1",
        "fedora": "chromium libatomic",
        "alpine": "chromium",
        "arch": "chromium",
    },
    "nats-server": dict.fromkeys(_INSTALLERS, "nats-server"),
    "postgres": {
        "debian": "postgresql",
        "ubuntu": "postgresql",
        "fedora": "postgresql-server postgresql-contrib",
        "alpine": "postgresql postgresql-contrib",
        "arch": "postgresql",
        "macos": "postgresql@17",
    },
}


def this_system() -> str:
    """The system that this one is, or derives from, such as `debian` or `macos`."""
    if platform.system() == "Darwin":
        return "macos"
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return "unknown"
    family = [release["ID"], *release.get("ID_LIKE", "").split()]
    return next((name for name in family if name in _INSTALLERS), "unknown")


def install_command(program: Program, system: str | None = None) -> str:
    system = system or this_system()
    if package := _PACKAGES[program].get(system):
        sudo = "" if is_root() or system == "macos" else "sudo "
        return f"{sudo}{_INSTALLERS[system]} {package}"
    if program == "chromium":
        return f"{sys.executable} -m playwright install --with-deps chromium-headless-shell"
    return f"conda install -c conda-forge {'postgresql' if program == 'postgres' else program}"
