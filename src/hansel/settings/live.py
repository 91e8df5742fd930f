"""The live view."""

from pydantic import NonNegativeInt, PositiveFloat

from hansel.settings.group import SettingsGroup


class LiveSettings(SettingsGroup):
    """The live view."""

    live_sessions: NonNegativeInt = 4
    """Live views that one replayer holds at once. With 0 it offers none."""
    live_idle_seconds: PositiveFloat = 180
    """How long a live view stays open without input from the reviewer."""
    live_max_seconds: PositiveFloat = 1800
    """How long a live view stays open at most."""
