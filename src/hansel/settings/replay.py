"""Replay."""

from typing import Literal

from pydantic import Field, field_validator

from hansel.settings.group import CommaList, SettingsGroup


class ReplaySettings(SettingsGroup):
    """Replay."""

    replay: Literal["request", "flagged", "all"] = "request"
    """What is replayed unasked: nothing, runs with a doubt, or every run."""
    replay_allow: CommaList = []
    """The private `host:port`s that replay and webhooks may reach, separated by commas."""
    replay_concurrency: int = Field(default=2, ge=1)
    """How many runs one replayer works on at once, and how many pages it restores at once."""
    replay_timeout: float = Field(default=60, gt=0)
    """The seconds that one evidence page may take, from opening it to its frozen copy."""
    replay_patience: float = Field(default=5, gt=0)
    """The seconds to wait for late content, an element or a snippet, while the page is still at work."""
    replay_max_pages: int = Field(default=20, ge=1)
    """How many evidence pages of one run are replayed. Of more, the last are taken and the rest `refused`."""
    replay_max_transfer_mb: float = Field(default=100, gt=0)
    """The megabytes that one try at a page may transfer. Past them its connections are cut."""
    replay_max_copy_mb: float = Field(default=15, gt=0)
    """The megabytes of one frozen copy. Images and fonts that do not fit are left out."""
    replay_host_rate: float = Field(default=5, gt=0)
    """How many pages a second one replayer loads from one host."""
    replay_sandbox: Literal["auto", "required", "off"] = "auto"
    """Chromium's sandbox. `auto` turns it on wherever it can start, which is never as root."""

    @field_validator("replay_allow")
    @classmethod
    def _check_allow(cls, entries: list[str]) -> list[str]:
        for entry in entries:
            from hansel.egress import allowed_destination  # It imports asyncio, which most commands never need.

            allowed_destination(entry)
        return entries
