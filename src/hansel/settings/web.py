"""The review app."""

from hansel.settings.group import SettingsGroup


class WebSettings(SettingsGroup):
    """The review app."""
