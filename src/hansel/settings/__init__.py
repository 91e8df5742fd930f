"""The one settings model. Each field `name` is read from the variable `HANSEL_NAME`."""

from typing import Any

from pydantic import ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from hansel.errors import MisconfiguredError
from hansel.settings.engine import EngineSettings
from hansel.settings.fleet import FleetSettings
from hansel.settings.live import LiveSettings
from hansel.settings.local import LocalSettings
from hansel.settings.pipeline import PipelineSettings
from hansel.settings.reading import ReadingSettings
from hansel.settings.replay import ReplaySettings
from hansel.settings.web import WebSettings


class Settings(
    BaseSettings,
    PipelineSettings,
    ReadingSettings,
    EngineSettings,
    ReplaySettings,
    LiveSettings,
    WebSettings,
    FleetSettings,
    LocalSettings,
):
    """Every setting, grouped by the part of the product that it steers."""

    model_config = SettingsConfigDict(env_prefix="HANSEL_", env_ignore_empty=True, enable_decoding=False)


def load_settings(**overrides: Any) -> Settings:
    """The environment's settings, under any `overrides` that are not None. An error names each variable at fault."""
    try:
        return Settings(**{name: value for name, value in overrides.items() if value is not None})
    except ValidationError as error:
        faults = (f"HANSEL_{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors())
        raise MisconfiguredError("; ".join(faults)) from None
