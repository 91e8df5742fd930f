"""What the REST routes say of uploads, runs, reports and replays."""

from datetime import datetime
from typing import Generic, Literal, TypeVar
from uuid import UUID

from hansel.contracts.base import Contract
from hansel.contracts.messages import EngineName
from hansel.contracts.report import FindingKind, LaterClaim, Verdict
from hansel.contracts.snapshot import Snapshot

ItemT = TypeVar("ItemT")

Progress = Literal["queued", "done", "failed"]
RunStatus = Literal["queued", "audited", "failed"]
ReviewState = Literal["unreviewed", "accepted", "rejected"]


class Listing(Contract, Generic[ItemT]):
    """One page of a list."""

    items: list[ItemT]
    """The items on this page."""
    next_cursor: str | None = None
    """Pass it as `cursor` for the next page; null on the last."""


class Upload(Contract):
    """A stored log, and the runs found in it."""

    id: UUID
    """The same for the same bytes and options in one project."""
    status: Progress
    """`done` once its runs are stored, though they may still be queued; `failed` if it gave none."""
    name: str
    """The file's name, as messages use it."""
    run_ids: list[UUID] = []
    """Its runs, in the order of the log."""
    errors: list[str] = []
    """What could not be read, and where."""
    warnings: list[str] = []
    """What was read with a loss or a doubt."""
    created_at: datetime
    """When it was accepted."""


class Run(Contract):
    """A run in brief. Its report and trajectory have the whole."""

    id: UUID
    """Our id for it."""
    external_id: str | None
    """The input's own id."""
    status: RunStatus
    """How far its audit has come."""
    error: str | None
    """Why its audit failed."""
    task: str | None
    """The start of the task."""
    answer: str | None
    """The start of the answer."""
    agent: str | None
    """The agent's name."""
    agent_version: str | None
    """The agent's version."""
    model: str | None
    """The language model behind the agent."""
    labels: dict[str, str]
    """The caller's own labels."""
    sites: list[str]
    """The hosts that it visited."""
    steps: int
    """How many steps it has."""
    pages: int
    """How many pages it visited."""
    report_id: UUID | None
    """Its current report."""
    verdict: Verdict | None
    """That report's verdict."""
    risk: float | None
    """That report's risk."""
    findings: list[FindingKind]
    """The kinds of finding in that report."""
    evidence_pages: int | None
    """How many pages the answer rests on."""
    drifted: bool
    """Whether the latest replay found a snippet changed or gone."""
    review_state: ReviewState
    """The latest decision on it."""
    sampled: bool
    """Whether it was drawn for the reviewed random sample."""
    hold: bool
    """Whether it is kept from retention and erasure."""
    started_at: datetime
    """When it began, or, if the log does not say, when it was uploaded."""
    created_at: datetime
    """When it was uploaded."""
    audited_at: datetime | None
    """When its current report was written."""


class AuditRequest(Contract):
    """Asks for a stored run to be audited again."""

    engine: EngineName | None = None
    """The engine to use; null leaves the choice to the extractor."""


class ReportEntry(Contract):
    """One of the reports that a run has had."""

    id: UUID
    """The report's id."""
    engine: str
    """The engine that wrote it."""
    engine_version: str
    """That engine's version."""
    verdict: Verdict
    """Its verdict."""
    risk: float
    """Its risk."""
    created_at: datetime
    """When it was written."""


class Replay(Contract):
    """One replay of a run's evidence pages."""

    id: UUID
    """The replay's id."""
    run_id: UUID
    """The run."""
    report_id: UUID
    """The report whose snippets it checks."""
    status: Progress
    """How far it has come."""
    error: str | None
    """Why it failed."""
    snapshots: list[Snapshot]
    """One for each page."""
    later_evidence: list[LaterClaim]
    """Claims checked against the replayed pages, where the log had no page text."""
    created_at: datetime
    """When it was asked for."""
    finished_at: datetime | None
    """When it ended."""


class Problem(Contract):
    """An error, as RFC 9457 describes."""

    type: str = "about:blank"
    """The kind of problem; `about:blank` means that the status says it."""
    title: str
    """The status, in words."""
    status: int
    """The HTTP status."""
    detail: str
    """The cause and, where there is one, the fix."""
