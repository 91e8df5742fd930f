"""Counts over a set of runs, and what the reviewed random sample says of them."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, StringConstraints

from hansel.contracts.base import Contract, storable
from hansel.contracts.report import FindingKind, Verdict
from hansel.contracts.resources import ReviewState, RunStatus
from hansel.contracts.snapshot import SnapshotStatus

Interval = Literal["hour", "day", "month"]
Grouping = Annotated[
    str, StringConstraints(pattern="^(agent|version|model|site|label:.+)$", max_length=206), AfterValidator(storable)
]
Ranking = Literal["runs", "unsupported"]
ThroughputInterval = Literal["minute", "hour"]


class Estimate(Contract):
    """A rate measured on a sample, with its 95% Wilson interval."""

    count: int
    """The runs of which it holds."""
    of: int
    """The size of the sample."""
    rate: float
    """`count / of`."""
    low: float
    """The interval's lower end."""
    high: float
    """Its upper end."""


class Counts(Contract):
    """What is known of a set of runs. Verdicts, findings, pages and replays are those of current reports."""

    runs: int
    """How many runs there are."""
    by_status: dict[RunStatus, int]
    """Runs by how far their audits have come."""
    by_verdict: dict[Verdict, int]
    """Runs by verdict. One that has no report yet has none."""
    by_finding: dict[FindingKind, int]
    """Runs that have each kind of finding."""
    by_review_state: dict[ReviewState, int]
    """Runs by the latest decision on them."""
    with_findings: int
    """Runs that have any finding."""
    flagged: int
    """Runs that are unsupported or unverifiable, or have a finding."""
    awaiting_review: int
    """Runs that are audited and unreviewed."""
    pages: int
    """Pages visited by the runs that have a report."""
    evidence_pages: int
    """Those of them that are evidence."""
    pages_saved: int
    """The rest, which a reviewer need not read."""
    replayed: int
    """Runs that have been replayed."""
    drifted: int
    """Runs whose latest replay found a snippet changed or gone."""
    by_snapshot_status: dict[SnapshotStatus, int]
    """The pages of those latest replays, by how far their state came back."""
    input_tokens: int
    """Tokens sent to a model, by every audit of these runs."""
    output_tokens: int
    """Tokens received."""
    error_rate: Estimate | None
    """The share of the reviewed random sample that people rejected; null until one is reviewed."""
    agreement: Estimate | None
    """How often, in that sample, people accepted a `supported` answer or rejected an `unsupported` one."""


class Period(Counts):
    """The runs that started in one hour, day or month, in UTC."""

    start: datetime
    """When the period begins."""


class Group(Counts):
    """The runs that share a value."""

    value: str | None
    """The agent, version, model, site or label value; null for the runs that name none."""
    agent: str | None = None
    """For a version, the agent whose version it is."""


class Statistics(Counts):
    """The totals, and the breakdowns that were asked for."""

    series: list[Period] = []
    """With `interval`, each period that has runs, oldest first."""
    groups: list[Group] = []
    """With `group_by`, the largest groups, largest first."""


class Throughput(Contract):
    """The audits that ended in one minute or hour."""

    start: datetime
    """When the period begins."""
    audits: int
    """How many reports were written."""
    median_seconds: float | None
    """The median time from upload to first report, to within 5%; null if there was no first report."""
    p95_seconds: float | None
    """The 95th percentile of that time."""
