"""Where things are kept on this machine."""

import os
import sys
from pathlib import Path

import platformdirs

from hansel.settings import Settings


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def data_dir(settings: Settings) -> Path:
    return (settings.data_dir or platformdirs.user_data_path("hansel")).expanduser().resolve()


def cache_dir(settings: Settings) -> Path:
    # Root runs Postgres as another user, who cannot reach programs under root's home.
    default = platformdirs.site_cache_path("hansel") if is_root() else platformdirs.user_cache_path("hansel")
    return (settings.cache_dir or default).expanduser().resolve()


def write_private(path: Path, text: str) -> None:
    """Replaces `path` in one step with a file that only its owner can read."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.draft")
    with open(draft, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
    draft.replace(path)
