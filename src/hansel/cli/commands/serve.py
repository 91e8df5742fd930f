"""`hansel serve` and `hansel migrate`."""

from importlib import import_module
from typing import Annotated, Literal

import typer

from hansel.cli.output import stderr
from hansel.errors import MisconfiguredError

app = typer.Typer()


@app.command()
def serve(
    service: Literal["api", "normalizer", "extractor", "replayer"],
    host: Annotated[str | None, typer.Option(help="The address to listen on; the default is HANSEL_HOST.")] = None,
    port: Annotated[int | None, typer.Option(help="The port to listen on; the default is HANSEL_PORT.")] = None,
) -> None:
    """Run one service against HANSEL_NATS_URL and HANSEL_DATABASE_URL."""
    import uvloop

    from hansel.logs import configure_logging
    from hansel.runtime.service import serve_until_stopped
    from hansel.settings import load_settings

    settings = load_settings(host=host, port=port)
    configure_logging(settings, service)
    uvloop.run(serve_until_stopped(import_module(f"hansel_{service}.service").wire, settings))


@app.command()
def migrate() -> None:
    """Bring the schema at HANSEL_DATABASE_URL up to this release."""
    from hansel.settings import load_settings
    from hansel.store.migrate import migrate as migrate_database

    url = load_settings().database_url
    if url is None:
        raise MisconfiguredError("Set HANSEL_DATABASE_URL to a postgresql:// URL.")
    migrate_database(url.get_secret_value())
    stderr.print("The schema is up to date.")
