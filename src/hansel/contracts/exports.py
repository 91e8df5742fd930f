"""What leaves the server as files: exports, and `hansel.bundle/1`."""

from typing import Literal
from uuid import UUID

from hansel.contracts.base import Contract
from hansel.contracts.report import Report
from hansel.contracts.resources import Run
from hansel.contracts.trajectory import Trajectory

ExportFormat = Literal["jsonl", "csv"]
Attachment = Literal["report", "trajectory"]


class ExportedRun(Run):
    """One line of an export of runs."""

    report: Report | None = None
    """Its current report, if that was asked for and it has one."""
    trajectory: Trajectory | None = None
    """The run itself, if that was asked for."""


class Manifest(Contract):
    """`manifest.json` in an evidence bundle. Its own SHA-256 is the bundle's fingerprint."""

    format: Literal["hansel.bundle/1"]
    """The format and its version."""
    run_id: UUID
    """The run."""
    files: dict[str, str]
    """The SHA-256 of every other file, by name."""
