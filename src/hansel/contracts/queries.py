"""Questions across the fleet: filters on runs and evidence, and the evidence that they find."""

import re
from datetime import UTC, datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from hansel.contracts.base import Contract, storable
from hansel.contracts.report import FindingKind, SnippetKind, Verdict
from hansel.contracts.resources import ReviewState, RunStatus
from hansel.contracts.snapshot import Drift

RunOrder = Literal["newest", "oldest", "risk"]

_STARTS_WITH_A_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_EARLIEST, _LATEST = datetime(1970, 1, 1, tzinfo=UTC), datetime(2300, 1, 1, tzinfo=UTC)


def _as_written(given: object) -> object:
    """A bare number, such as a year, would be read as seconds since 1970."""
    if not _STARTS_WITH_A_DATE.match(str(given)):
        raise ValueError("write a date or a time, such as 2026-03-01 or 2026-03-01T09:30:00Z")
    return given


def _in_utc(time: datetime) -> datetime:
    """Times far outside any run's are drawn in, so that arithmetic on them cannot overflow."""
    return min(max(time if time.tzinfo else time.replace(tzinfo=UTC), _EARLIEST), _LATEST).astimezone(UTC)


_Time = Annotated[datetime, BeforeValidator(_as_written), AfterValidator(_in_utc)]
_Words = Annotated[str, StringConstraints(max_length=500), AfterValidator(storable)]
_Value = Annotated[str, AfterValidator(storable)]
_Label = Annotated[str, StringConstraints(pattern="^[^=]+="), AfterValidator(storable)]


class _Filter(Contract):
    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        """A form sends the fields that were left empty too."""
        if not isinstance(given, dict):
            return given
        return {
            name: [each for each in value if each != ""] if isinstance(value, list) else value
            for name, value in given.items()
            if value != ""
        }


class RunFilter(_Filter):
    """Chooses runs. A run must meet every condition that is given."""

    q: _Words | None = Field(default=None, examples=['"day ticket" museum'])
    """Words in the task or answer, or the input's own id. Takes "a phrase", `or` and -word."""
    verdict: Verdict | None = None
    """The current report's verdict."""
    finding: FindingKind | None = None
    """A kind of finding in that report."""
    flagged: bool | None = None
    """Whether the answer is unsupported or unverifiable, or has a finding."""
    min_risk: float | None = Field(default=None, ge=0, le=1, examples=[0.5])
    """The lowest risk."""
    max_risk: float | None = Field(default=None, ge=0, le=1)
    """The highest risk."""
    status: RunStatus | None = None
    """How far the audit has come."""
    agent: _Value | None = Field(default=None, examples=["ticket-finder"])
    """The agent's name."""
    version: _Value | None = None
    """The agent's version."""
    model: _Value | None = None
    """The language model behind the agent."""
    label: list[_Label] = Field(default=[], max_length=20, examples=[["team=visits"]])
    """A label, as `key=value`. May be repeated."""
    site: _Value | None = Field(default=None, examples=["museum.example"])
    """A host that the run visited, with its subdomains."""
    since: _Time | None = Field(default=None, examples=["2026-03-01T00:00:00Z"])
    """The earliest `started_at`. A time without a zone is UTC."""
    until: _Time | None = None
    """The end of that span, exclusive."""
    audited_since: _Time | None = None
    """The earliest `audited_at`."""
    audited_until: _Time | None = None
    """The end of that span, exclusive."""
    review_state: ReviewState | None = None
    """The latest decision on the run."""
    sampled: bool | None = None
    """Whether it is in the random sample."""
    drifted: bool | None = None
    """Whether its latest replay found a snippet changed or gone."""
    hold: bool | None = None
    """Whether it is kept from retention and erasure."""
    external_id: _Value | None = None
    """The input's own id."""
    upload: UUID | None = None
    """An upload that held the run."""


class EvidenceFilter(_Filter):
    """Chooses among the snippets of current reports. A snippet must meet every condition that is given."""

    q: _Words | None = Field(default=None, examples=["day ticket"])
    """Words in the snippet. Takes "a phrase", `or` and -word."""
    site: _Value | None = Field(default=None, examples=["museum.example"])
    """The page's host, with its subdomains."""
    url: _Value | None = Field(default=None, examples=["https://museum.example/prices"])
    """The page's exact address."""
    drift: Drift | None = None
    """What the latest replay found of the snippet."""
    drifted: bool | None = None
    """Whether it has changed or gone."""
    kind: SnippetKind | None = None
    """The kind of snippet."""
    verdict: Verdict | None = None
    """The run's verdict."""
    agent: _Value | None = None
    """The run's agent."""
    since: _Time | None = None
    """The run's earliest `started_at`. A time without a zone is UTC."""
    until: _Time | None = None
    """The end of that span, exclusive."""


class EvidenceItem(Contract):
    """A snippet that an answer rests on. An evidence page that has no snippet is one item, without text."""

    run_id: UUID
    """The run."""
    page: int
    """The index of the page in that run."""
    url: str | None
    """The start of the page's address."""
    site: str | None
    """Its host."""
    title: str
    """The report's name for the page."""
    snippet_id: str | None
    """The snippet's id in the report."""
    kind: SnippetKind | None
    """Its kind."""
    text: str | None
    """What the agent saw."""
    drift: Drift
    """What the latest replay found of it; `unchecked` before any replay."""
    text_today: str | None
    """What stood in its place, if it has changed."""
    task: str | None
    """The start of the run's task."""
    answer: str | None
    """The start of its answer."""
    verdict: Verdict
    """Its verdict."""
    agent: str | None
    """Its agent's name."""
    started_at: datetime
    """When it began."""
