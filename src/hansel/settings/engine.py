"""Engines and the language model."""

from typing import Literal

from hansel.settings.group import SettingsGroup


class EngineSettings(SettingsGroup):
    """Engines and the language model."""

    engine: Literal["local", "llm", "cascade"] = "local"
    """The engine that audits runs."""
