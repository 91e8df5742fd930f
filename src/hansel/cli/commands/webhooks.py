"""`hansel webhooks`."""

from enum import Enum
from itertools import islice
from typing import Annotated
from uuid import UUID

import typer

from hansel.cli.remote import AsJson, admin_client, print_records, print_secret

app = typer.Typer(name="webhooks", help="Be told of flagged runs and changed evidence.", no_args_is_help=True)


class EventChoice(Enum):
    flagged = "run.flagged"
    changed = "evidence.changed"


@app.command()
def add(
    url: str,
    event: Annotated[list[EventChoice] | None, typer.Option(help="Only this kind of event. May be repeated.")] = None,
) -> None:
    """Add a webhook, and print its signing secret."""
    with admin_client() as admin:
        webhook = admin.create_webhook(url, [choice.value for choice in event or ()])
    print_secret(webhook.secret, f"This secret signs what webhook {webhook.id} gets.")


@app.command("list")
def list_webhooks(as_json: AsJson = False) -> None:
    """List the project's webhooks."""
    with admin_client() as admin:
        print_records(admin.webhooks(), ["id", "url", "events"], as_json=as_json)


@app.command()
def deliveries(webhook_id: UUID, limit: Annotated[int, typer.Option(min=1)] = 50, as_json: AsJson = False) -> None:
    """List a webhook's latest deliveries."""
    with admin_client() as admin:
        latest = islice(admin.deliveries(webhook_id), limit)
        print_records(latest, ["created_at", "event", "run_id", "status", "error"], as_json=as_json)


@app.command()
def remove(webhook_id: UUID) -> None:
    """Remove a webhook."""
    with admin_client() as admin:
        admin.remove_webhook(webhook_id)
