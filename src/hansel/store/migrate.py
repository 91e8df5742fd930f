"""Brings a database's schema up to this release."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import asyncpg
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from alembic.util import CommandError
from sqlalchemy import Connection, exc, func, select

from hansel.errors import MisconfiguredError
from hansel.store.database import create_engine

_MIGRATION_LOCK = 0x48414E53454C


def migrate(url: str) -> None:
    """Applies the missing migrations in one transaction. Callers may race."""
    # A thread of its own, so that a caller with a running event loop can use it too.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, _migrate(url)).result()


def is_migrated(connection: Connection) -> bool:
    """Whether the schema is this release's, or a later one's, as during a rolling upgrade."""
    scripts = ScriptDirectory.from_config(_config())
    earlier = {script.revision for script in scripts.walk_revisions() if not script.is_head}
    return MigrationContext.configure(connection).get_current_revision() not in {None, *earlier}


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", "hansel.store:migrations")
    return config


async def _migrate(url: str) -> None:
    engine = create_engine(url)
    try:
        async with engine.begin() as connection:
            await connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            await connection.run_sync(_upgrade)
    except CommandError as error:
        raise MisconfiguredError(f"The database is from a later release ({error}). Upgrade hansel-audit.") from error
    except (OSError, ValueError, asyncpg.PostgresError, exc.DBAPIError) as error:
        raise MisconfiguredError(f"Cannot migrate the database: {error}. Check HANSEL_DATABASE_URL.") from error
    finally:
        await engine.dispose()


def _upgrade(connection: Connection) -> None:
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
