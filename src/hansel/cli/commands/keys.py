"""`hansel keys`."""

from typing import Annotated, Literal
from uuid import UUID

import typer

from hansel.cli.remote import AsJson, admin_client, print_records, print_secret

app = typer.Typer(name="keys", help="Make, list and revoke API keys.", no_args_is_help=True)


@app.command()
def create(
    name: Annotated[str, typer.Argument(help="Who or what will use the key.")],
    role: Annotated[Literal["ingest", "read", "review", "admin"], typer.Option(help="What the key may do.")],
    project: Annotated[str | None, typer.Option(help="Another project; needs the server's HANSEL_API_KEY.")] = None,
) -> None:
    """Make a key, and print it."""
    with admin_client() as admin:
        key = admin.create_key(name, role, project=project)
    print_secret(key.key, f"Key {key.id} has the {key.role} role in {key.project}.")


@app.command("list")
def list_keys(as_json: AsJson = False) -> None:
    """List the project's keys."""
    with admin_client() as admin:
        print_records(admin.keys(), ["id", "name", "role", "created_at", "revoked_at"], as_json=as_json)


@app.command()
def revoke(key_id: UUID) -> None:
    """Revoke a key, by its id."""
    with admin_client() as admin:
        admin.revoke_key(key_id)
