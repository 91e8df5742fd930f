import importlib
import pkgutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from hansel.errors import MisconfiguredError
from hansel.runtime.backend import Backend
from hansel.settings import Settings
from hansel.store import tables
from hansel.store.database import create_engine
from hansel.store.migrate import migrate
from hansel.store.tables.columns import metadata

for module in pkgutil.iter_modules(tables.__path__):
    importlib.import_module(f"{tables.__name__}.{module.name}")


async def on_database(url, work):
    engine = create_engine(url)
    try:
        async with engine.begin() as connection:
            return await connection.run_sync(work)
    finally:
        await engine.dispose()


async def test_the_migrations_build_the_tables_that_the_code_uses(database_url):
    assert await on_database(database_url, lambda db: compare_metadata(MigrationContext.configure(db), metadata)) == []


def test_every_row_belongs_to_a_project():
    assert {name for name, table in metadata.tables.items() if "project" not in table.c} == {"projects", "workers"}


async def test_migrating_twice_at_once_is_harmless(empty_database_url):
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(migrate, [empty_database_url] * 2))

    assert await on_database(empty_database_url, lambda db: db.scalar(text("SELECT id FROM projects"))) == "default"


async def test_a_service_names_the_fix_for_a_missing_schema(empty_database_url, nats_url):
    with pytest.raises(MisconfiguredError, match="hansel migrate"):
        async with Backend(Settings(database_url=empty_database_url, nats_url=nats_url)).opened():
            pass


async def test_a_database_of_a_later_release_is_not_migrated(database_url):
    await on_database(database_url, lambda db: db.execute(text("UPDATE alembic_version SET version_num = '9999'")))

    with pytest.raises(MisconfiguredError, match="later release"):
        migrate(database_url)


def test_a_url_that_is_not_for_postgres_names_the_setting():
    with pytest.raises(MisconfiguredError, match="HANSEL_DATABASE_URL"):
        migrate("mysql://127.0.0.1/hansel")
