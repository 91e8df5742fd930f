"""The live view."""

from hansel.settings.group import SettingsGroup


class LiveSettings(SettingsGroup):
    """The live view."""
