"""Webhooks and their deliveries. A delivery is queued in the same transaction as the event that it tells of."""

import base64
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime
from uuid import UUID, uuid4

from sqlalchemy import case, delete, exists, insert, select

from hansel.contracts.messages import WebhookDue
from hansel.contracts.webhooks import (
    Delivery,
    IssuedWebhook,
    NewWebhook,
    Webhook,
    WebhookData,
    WebhookEvent,
    WebhookPayload,
)
from hansel.errors import NotFoundError
from hansel.store.direct import Direct
from hansel.store.ordering import Position, newest_first
from hansel.store.runs import get_run
from hansel.store.tables.operations import deliveries, webhooks
from hansel.store.tables.pipeline import jobs
from hansel.store.transaction import Transaction

# The lock keeps a webhook from being deleted between this look and the delivery's insert.
_LISTENING = Direct("SELECT id FROM webhooks WHERE project = :project AND :event = ANY(events) FOR KEY SHARE")


@dataclass(frozen=True)
class Outgoing:
    webhook_id: UUID
    url: str
    secret: str
    body: str


async def add_webhook(tx: Transaction, project: str, asked: NewWebhook) -> IssuedWebhook:
    secret = f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"
    added = insert(webhooks).values(id=uuid4(), project=project, secret=secret, **asked.model_dump())
    return IssuedWebhook.model_validate(await tx.first(added.returning(webhooks)))


async def list_webhooks(tx: Transaction, project: str, limit: int, after: Position | None = None) -> list[Webhook]:
    own = select(webhooks).where(webhooks.c.project == project)
    rows = await tx.all(newest_first(own, webhooks.c.created_at, webhooks.c.id, limit, after))
    return [Webhook.model_validate(row) for row in rows]


async def remove_webhook(tx: Transaction, project: str, webhook_id: UUID) -> None:
    await _require(tx, project, webhook_id)
    its_deliveries = select(deliveries.c.id).where(deliveries.c.webhook_id == webhook_id)
    await tx.db.execute(delete(jobs).where(jobs.c.id.in_(its_deliveries)))
    await tx.db.execute(delete(webhooks).where(webhooks.c.id == webhook_id))


async def announce(
    tx: Transaction, project: str, event: WebhookEvent, run_id: UUID, replay_id: UUID | None = None
) -> None:
    """Queues a delivery to each of the project's webhooks that listens for `event`."""
    listening = [row["id"] for row in await tx.run(_LISTENING, project=project, event=event)]
    if not listening:
        return
    data = WebhookData(project=project, run=await get_run(tx, project, run_id), replay_id=replay_id)
    body = WebhookPayload(type=event, timestamp=datetime.now(UTC), data=data).model_dump_json()
    for webhook_id in listening:
        delivery_id = uuid4()
        row = {"id": delivery_id, "webhook_id": webhook_id, "run_id": run_id, "event": event, "body": body}
        await tx.db.execute(insert(deliveries), {"project": project, **row})
        await tx.emit(WebhookDue(id=delivery_id, project=project, run_id=run_id, delivery_id=delivery_id))


async def get_outgoing(tx: Transaction, delivery_id: UUID) -> Outgoing | None:
    """None if the webhook has been removed."""
    row = await tx.first(
        select(deliveries.c.webhook_id, webhooks.c.url, webhooks.c.secret, deliveries.c.body)
        .join_from(deliveries, webhooks)
        .where(deliveries.c.id == delivery_id)
    )
    return Outgoing(**row) if row else None


async def list_deliveries(
    tx: Transaction, project: str, webhook_id: UUID, limit: int, after: Position | None = None
) -> list[Delivery]:
    await _require(tx, project, webhook_id)
    status = case((jobs.c.id.is_(None), "done"), (jobs.c.failed_at.is_(None), "queued"), else_="failed")
    its_own = (
        select(*deliveries.c["id", "event", "run_id", "created_at"], status.label("status"), jobs.c.error)
        .outerjoin_from(deliveries, jobs, jobs.c.id == deliveries.c.id)
        .where(deliveries.c.webhook_id == webhook_id)
    )
    rows = await tx.all(newest_first(its_own, deliveries.c.created_at, deliveries.c.id, limit, after))
    return [Delivery.model_validate(row) for row in rows]


async def _require(tx: Transaction, project: str, webhook_id: UUID) -> None:
    if not await tx.db.scalar(select(exists().where(webhooks.c.project == project, webhooks.c.id == webhook_id))):
        raise NotFoundError(f"No webhook has the id {webhook_id}.")
