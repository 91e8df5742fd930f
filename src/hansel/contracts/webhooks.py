"""Webhooks, and what they send."""

from datetime import datetime
from typing import Literal, get_args
from uuid import UUID

from pydantic import Field

from hansel.contracts.base import Contract
from hansel.contracts.resources import Progress, Run

WebhookEvent = Literal["run.flagged", "evidence.changed"]


class NewWebhook(Contract):
    """Asks for a webhook."""

    url: str = Field(max_length=2000, examples=["https://hooks.example/hansel"])
    """Where to post. A private address must be in `HANSEL_REPLAY_ALLOW`."""
    events: list[WebhookEvent] = Field(default=list(get_args(WebhookEvent)), min_length=1)
    """What to post about."""


class Webhook(NewWebhook):
    """A receiver of events."""

    id: UUID
    """The webhook's id."""
    created_at: datetime
    """When it was made."""


class IssuedWebhook(Webhook):
    """A new webhook."""

    secret: str
    """What the receiver verifies signatures with, as Standard Webhooks describes. It is never shown again."""


class WebhookData(Contract):
    """What an event is about."""

    project: str
    """The run's project."""
    run: Run
    """The run, as it was when the event happened."""
    replay_id: UUID | None = None
    """For `evidence.changed`, the replay that found the change."""


class WebhookPayload(Contract):
    """The body of a webhook."""

    type: WebhookEvent
    """`run.flagged`: a report is unsupported or unverifiable, or has a finding. `evidence.changed`: a replay found a
    snippet changed or gone."""
    timestamp: datetime
    """When it happened."""
    data: WebhookData
    """What it is about."""


class Delivery(Contract):
    """One event for one webhook."""

    id: UUID
    """Its `webhook-id` header, the same on every try. If it failed, also the id of its failure."""
    event: WebhookEvent
    """The kind of event."""
    run_id: UUID
    """The run that it is about."""
    status: Progress
    """`done` once the receiver has answered with a 2xx."""
    error: str | None
    """Why the latest try failed."""
    created_at: datetime
    """When the event happened."""
