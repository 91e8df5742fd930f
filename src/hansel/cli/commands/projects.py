"""`hansel projects`."""

import typer

from hansel.cli.remote import AsJson, admin_client, print_records, print_secret

app = typer.Typer(
    name="projects", help="Make and list projects, with the server's HANSEL_API_KEY.", no_args_is_help=True
)


@app.command()
def create(name: str) -> None:
    """Make a project, and print its first admin key."""
    with admin_client() as admin:
        key = admin.create_project(name)
    print_secret(key.key, f"This is the first admin key of {key.project}.")


@app.command("list")
def list_projects(as_json: AsJson = False) -> None:
    """List every project."""
    with admin_client() as admin:
        print_records(admin.projects(), ["id", "created_at"], as_json=as_json)
