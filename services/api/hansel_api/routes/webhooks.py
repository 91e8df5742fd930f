"""Webhooks and their deliveries."""

from uuid import UUID

from fastapi import APIRouter

from hansel.contracts.resources import Listing
from hansel.contracts.webhooks import Delivery, IssuedWebhook, NewWebhook, Webhook
from hansel.egress import EgressPolicy
from hansel.store.webhooks import add_webhook, list_deliveries, list_webhooks, remove_webhook
from hansel_api.dependencies import Admin, BackendDep
from hansel_api.paging import DEFAULT_LIMIT, NEWEST_FIRST, Cursor, Limit, page_of, read_cursor
from hansel_api.webhook_delivery import check_webhook_url

router = APIRouter(prefix="/v1", tags=["webhooks"])


@router.post("/webhooks", status_code=201)
async def create_webhook(asked: NewWebhook, backend: BackendDep, caller: Admin) -> IssuedWebhook:
    """Makes a webhook. Its signing secret is shown only in this answer."""
    check_webhook_url(asked.url, EgressPolicy(backend.settings.replay_allow))
    async with backend.write() as tx:
        return await add_webhook(tx, caller.project, asked)


@router.get("/webhooks")
async def read_webhooks(
    backend: BackendDep, caller: Admin, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> Listing[Webhook]:
    """The project's webhooks, newest first."""
    async with backend.read() as tx:
        found = await list_webhooks(tx, caller.project, limit + 1, read_cursor(cursor, NEWEST_FIRST))
    return page_of(found, limit, lambda webhook: (webhook.created_at, webhook.id))


@router.delete("/webhooks/{webhook_id}", status_code=204)
async def delete_webhook(webhook_id: UUID, backend: BackendDep, caller: Admin) -> None:
    """Removes a webhook, with the deliveries that still wait."""
    async with backend.write() as tx:
        await remove_webhook(tx, caller.project, webhook_id)


@router.get("/webhooks/{webhook_id}/deliveries")
async def read_deliveries(
    webhook_id: UUID, backend: BackendDep, caller: Admin, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> Listing[Delivery]:
    """What was sent to a webhook or waits to be, newest first."""
    async with backend.read() as tx:
        found = await list_deliveries(tx, caller.project, webhook_id, limit + 1, read_cursor(cursor, NEWEST_FIRST))
    return page_of(found, limit, lambda delivery: (delivery.created_at, delivery.id))
