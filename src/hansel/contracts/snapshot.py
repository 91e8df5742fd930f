"""The result of replaying one evidence page."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from hansel.contracts.base import Contract

SnapshotStatus = Literal["restored", "partial", "blocked", "unreachable", "refused"]
Drift = Literal["same", "changed", "gone", "unchecked"]


class Snapshot(Contract):
    """An evidence page as a replay found it."""

    page: int
    """The index of the page."""
    status: SnapshotStatus
    """How far the state came back. `blocked` is the site's doing, and `refused` our own policy's."""
    snippets: dict[str, Drift] = {}
    """What became of each snippet, by id."""
    changes: dict[str, str] = {}
    """Today's text of each `changed` snippet, by id."""
    reason: str | None = None
    """Why the status is not `restored`."""
    failed_action: str | None = None
    """The action at which a `partial` replay stopped."""
    url: str | None = None
    """The address at which the replay ended."""
    taken_at: datetime | None = None
    """When the page was frozen."""
    html_sha256: str | None = None
    """The SHA-256 of the frozen copy."""
    screenshot_sha256: str | None = None
    """The SHA-256 of the screenshot."""


@dataclass(frozen=True)
class Capture:
    """A snapshot together with the bytes that its hashes name."""

    snapshot: Snapshot
    html: bytes | None = None
    """The frozen page: UTF-8, self-contained, free of scripts, highlighted."""
    screenshot: bytes | None = None
    """A JPEG."""
    text: str | None = None
    """The text that the page shows today."""
