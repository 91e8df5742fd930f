"""Running on one machine."""

from pathlib import Path

from hansel.settings.group import SettingsGroup


class LocalSettings(SettingsGroup):
    """Running on one machine."""

    data_dir: Path | None = None
    """Where `hansel up` keeps its database, key and logs. The default is the user's data folder."""
    cache_dir: Path | None = None
    """Where fetched programs are kept. The default is the user's cache folder, and `/var/cache/hansel` for root."""
    chromium: Path | None = None
    """The Chromium program that replay drives. The default is the first one found."""
    nats_server: Path | None = None
    """The `nats-server` program that `hansel up` runs. The default is the first one found."""
    postgres: Path | None = None
    """The `postgres` program that `hansel up` runs, with `initdb` beside it. The default is the first one found."""
