"""Running on one machine."""

from hansel.settings.group import SettingsGroup


class LocalSettings(SettingsGroup):
    """Running on one machine."""
