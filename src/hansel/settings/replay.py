"""Replay."""

from typing import Literal

from hansel.settings.group import CommaList, SettingsGroup


class ReplaySettings(SettingsGroup):
    """Replay."""

    replay: Literal["request", "flagged", "all"] = "request"
    """What is replayed unasked: nothing, runs with a doubt, or every run."""
    replay_allow: CommaList = []
    """The private `host:port`s that replay and webhooks may reach, separated by commas."""
