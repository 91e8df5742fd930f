"""The events on NATS. They carry ids and a summary, never page content, and may be delivered more than once."""

from datetime import UTC, datetime
from typing import Annotated, Literal, get_args
from uuid import UUID, uuid4

from pydantic import Field, TypeAdapter

from hansel.contracts.base import Contract
from hansel.contracts.report import Verdict
from hansel.contracts.snapshot import SnapshotStatus

StageName = Literal["normalize", "extract", "auto_replay", "replay", "recheck", "webhook"]
EngineName = Literal["local", "llm", "cascade"]


class Event(Contract):
    """Published on the subject `<prefix>.<project>.<event>`."""

    format: Literal["hansel.event/1"] = "hansel.event/1"
    """The format and its version."""
    id: UUID = Field(default_factory=uuid4)
    """The same on every delivery of one event."""
    project: str
    """The project that it belongs to."""
    at: datetime = Field(default_factory=lambda: datetime.now(UTC))
    """When it happened."""

    @property
    def stage(self) -> StageName | None:
        """The stage that owes work for this event, if any does."""
        return None


class UploadReceived(Event):
    """A log is durably stored."""

    event: Literal["upload"] = "upload"
    """The kind of event."""
    upload_id: UUID
    """The upload."""

    @property
    def stage(self) -> StageName:
        return "normalize"


class TrajectoryStored(Event):
    """A run is ready to be audited, for the first time or again."""

    event: Literal["trajectory"] = "trajectory"
    """The kind of event."""
    run_id: UUID
    """The run."""
    engine: EngineName | None = None
    """The engine that was asked for; null leaves the choice to the extractor."""

    @property
    def stage(self) -> StageName:
        return "extract"


class EvidenceExtracted(Event):
    """A run has a new current report."""

    event: Literal["evidence"] = "evidence"
    """The kind of event."""
    run_id: UUID
    """The run."""
    report_id: UUID
    """The report."""
    verdict: Verdict
    """Its verdict."""
    risk: float
    """Its risk."""
    flagged: bool
    """Whether the answer is unsupported or unverifiable, or has a finding."""
    evidence_pages: int
    """How many pages the answer rests on."""
    replay_id: UUID | None = None
    """The replay that `HANSEL_REPLAY` calls for, if it calls for one."""

    @property
    def stage(self) -> StageName | None:
        return "auto_replay" if self.replay_id else None


class ReplayRequested(Event):
    """Someone asked for a run's evidence pages to be replayed."""

    event: Literal["replay"] = "replay"
    """The kind of event."""
    run_id: UUID
    """The run."""
    replay_id: UUID
    """The replay."""

    @property
    def stage(self) -> StageName:
        return "replay"


class SnapshotTaken(Event):
    """A replay is done."""

    event: Literal["snapshot"] = "snapshot"
    """The kind of event."""
    run_id: UUID
    """The run."""
    replay_id: UUID
    """The replay."""
    statuses: dict[SnapshotStatus, int]
    """How many pages ended in each status."""
    drifted: int
    """How many snippets have changed or gone."""
    recheck: bool = False
    """Whether the claims are to be checked against the replayed text, because the log had none."""

    @property
    def stage(self) -> StageName | None:
        return "recheck" if self.recheck else None


class WebhookDue(Event):
    """A webhook is to be delivered."""

    event: Literal["webhook"] = "webhook"
    """The kind of event."""
    run_id: UUID
    """The run that it tells of."""
    delivery_id: UUID
    """The delivery."""

    @property
    def stage(self) -> StageName:
        return "webhook"


class JobFailed(Event):
    """A stage gave up. The failure stays visible until it is retried or its subject is erased."""

    event: Literal["failure"] = "failure"
    """The kind of event."""
    failure_id: UUID
    """The failure, which holds the reason."""
    failed_stage: StageName
    """The stage that gave up."""


Message = (
    UploadReceived | TrajectoryStored | EvidenceExtracted | ReplayRequested | SnapshotTaken | WebhookDue | JobFailed
)
MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="event")])

STAGES: tuple[StageName, ...] = get_args(StageName)
STAGE_EVENTS: dict[StageName, str] = {
    "normalize": "upload",
    "extract": "trajectory",
    "auto_replay": "evidence",
    "replay": "replay",
    "recheck": "snapshot",
    "webhook": "webhook",
}
"""The event that each stage consumes."""
