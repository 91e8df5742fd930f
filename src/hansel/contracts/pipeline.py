"""What the REST routes say of the pipeline's health."""

from datetime import datetime
from typing import Literal
from uuid import UUID

from hansel.contracts.base import Contract
from hansel.contracts.messages import StageName


class Health(Contract):
    """A probe's answer."""

    status: Literal["ok", "unavailable"]
    """Whether all is well."""
    checks: dict[str, bool] = {}
    """Whether each dependency answers."""


class Queue(Contract):
    """The unfinished work of one stage."""

    stage: StageName
    """The stage."""
    depth: int = 0
    """Jobs that wait or are being worked on."""
    oldest_seconds: float = 0
    """The age of the oldest of them."""
    failed: int = 0
    """Jobs that were given up."""


class Worker(Contract):
    """A process that has lately reported for work."""

    service: str
    """The service that it runs."""
    name: str
    """Its host and process id."""
    started_at: datetime
    """When it started."""
    seen_at: datetime
    """When it last reported."""


class Failure(Contract):
    """A job that was given up, and can be retried."""

    id: UUID
    """The job's id."""
    stage: StageName
    """The stage that gave up."""
    error: str
    """The reason."""
    attempts: int
    """How often it was tried."""
    upload_id: UUID | None
    """The upload that it concerns."""
    run_id: UUID | None
    """The run that it concerns."""
    failed_at: datetime
    """When it was given up."""


class PipelineState(Contract):
    """The pipeline at this moment."""

    queues: list[Queue]
    """One for each stage."""
    workers: list[Worker]
    """The live processes."""
