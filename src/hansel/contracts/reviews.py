"""People's decisions on runs, and the queue that hands runs to them."""

from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from pydantic import AfterValidator, Field, StringConstraints

from hansel.contracts.base import Contract, storable
from hansel.contracts.report import Verdict
from hansel.contracts.resources import Run

Decision = Literal["accepted", "rejected", "skipped"]

LONGEST_NAME = 100
LONGEST_REMARK = 10_000

Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_NAME), AfterValidator(storable)]
_Remark = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_REMARK), AfterValidator(storable)]


class NewReview(Contract):
    """A person's decision on a run's answer."""

    decision: Decision = Field(examples=["rejected"])
    """Whether the answer is right. `skipped` leaves the run to other reviewers."""
    reviewer: Name | None = Field(default=None, examples=["night shift"])
    """Who decided. The default is the name of the key."""
    correct_answer: _Remark | None = Field(default=None, examples=["12 Mill Lane, at $540 a month."])
    """The right answer, where the agent's was wrong."""
    note: _Remark | None = None
    """A remark on the run."""
    evidence_pages: list[Annotated[int, Field(ge=0, strict=True)]] | None = Field(default=None, examples=[None])
    """The indexes of the right evidence pages; null if they were not checked."""
    correct_verdict: Verdict | None = None
    """The verdict that the report should have had; null if it was not checked."""


class Review(NewReview):
    """A recorded decision. The latest that is not a skip is the run's `review_state`."""

    id: UUID
    """The review's id."""
    run_id: UUID
    """The run."""
    reviewer: str
    """Who decided."""
    key_name: str
    """The name of the key that they used."""
    verdict: Verdict | None
    """The run's verdict when they decided."""
    sampled: bool
    """Whether the run is in the random sample, from which the true error rate is estimated."""
    created_at: datetime
    """When they decided."""


class LeaseRequest(Contract):
    """Asks for the next run to review."""

    reviewer: Name | None = None
    """Tells apart reviewers who share a key."""


class Lease(Contract):
    """A run that the queue holds for one reviewer."""

    run: Run
    """The run."""
    sampled: bool
    """Whether it is in the random sample. Keep this from the reviewer, so that it cannot sway them."""
    expires_at: datetime
    """When the queue may hand it to another. Asking again before then gives the same run, and more time."""
