"""The driver's statements and SQLAlchemy's share one transaction, and no connection is lent in a doubtful state."""

import asyncio
from contextlib import asynccontextmanager

import asyncpg
import pytest
from sqlalchemy import text

from hansel.store.database import Database, driver_of, is_unavailable
from hansel.store.direct import Direct, insert_into
from hansel.store.transaction import Transaction
from tests.fixtures.services import until

NOTE = Direct(insert_into("notes", "note"))


class Notes:
    """A pool of one connection, and an onlooker who sees only what is committed."""

    def __init__(self, database, onlooker):
        self.database, self.onlooker = database, onlooker

    @asynccontextmanager
    async def writing(self):
        async with self.database.begin() as connection:
            tx = Transaction(connection)
            await tx.run(NOTE, note="direct")
            await tx.db.execute(text("INSERT INTO notes VALUES ('other')"))
            yield tx

    async def committed(self):
        return [row["note"] for row in await self.onlooker.fetch("SELECT note FROM notes ORDER BY note")]

    async def assert_nothing_lingers(self):
        async with self.database.connect() as connection:
            await Transaction(connection).run(NOTE, note="later")
            assert await self.committed() == ["later"]
        async with asyncio.timeout(30), self.writing():  # Waits for any lock that was left behind.
            assert await self.committed() == ["later"]
        assert await self.committed() == ["direct", "later", "other"]

    async def cut(self, driver):
        async def closed():
            return driver.is_closed()

        await self.onlooker.execute("SELECT pg_terminate_backend($1)", driver.get_server_pid())
        await until(closed)


@pytest.fixture
async def notes(empty_database_url):
    database, onlooker = Database(empty_database_url), await asyncpg.connect(empty_database_url)
    await onlooker.execute("CREATE TABLE notes (note text PRIMARY KEY)")
    yield Notes(database, onlooker)
    await database.close()
    await onlooker.close()


async def test_an_error_undoes_both_kinds_of_statement(notes):
    with pytest.raises(asyncpg.UniqueViolationError) as raised:
        async with notes.writing() as tx:
            await tx.run_each(NOTE, [{"note": "new"}, {"note": "other"}])

    assert not is_unavailable(raised.value)
    await notes.assert_nothing_lingers()


@pytest.mark.parametrize(
    "wait",
    [
        lambda tx: asyncio.sleep(60),
        lambda tx: tx.run(Direct("SELECT pg_sleep(60)")),
        lambda tx: tx.db.execute(text("SELECT pg_sleep(60)")),
    ],
    ids=["between statements", "in the driver", "in SQLAlchemy"],
)
async def test_a_cancelled_transaction_is_undone(notes, wait):
    with pytest.raises(TimeoutError):  # noqa: PT012
        async with asyncio.timeout(None) as deadline, notes.writing() as tx:
            deadline.reschedule(asyncio.get_running_loop().time() + 0.1)
            await wait(tx)

    await notes.assert_nothing_lingers()


async def test_a_connection_lost_before_the_commit_is_an_outage(notes):
    with pytest.raises(asyncpg.InterfaceError, check=is_unavailable):
        async with notes.writing() as tx:
            await notes.cut(driver_of(tx.db))

    await notes.assert_nothing_lingers()


async def test_a_connection_lost_in_the_pool_is_replaced(notes):
    async with notes.database.connect() as connection:
        driver = driver_of(connection)
    await notes.cut(driver)

    await notes.assert_nothing_lingers()
