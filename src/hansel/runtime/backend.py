"""A process's handles on Postgres and NATS, and the rule that joins them: commit, then publish."""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from uuid import UUID

import asyncpg

from hansel.bus.connection import Bus
from hansel.contracts.messages import Message
from hansel.errors import MisconfiguredError, TransientError
from hansel.runtime.metrics import Metrics
from hansel.settings import Settings
from hansel.store.blobs import release_strays
from hansel.store.database import Database, is_unavailable
from hansel.store.jobs import forget_published
from hansel.store.migrate import is_migrated
from hansel.store.objects import ObjectStore
from hansel.store.transaction import Transaction


class DatabaseUnavailableError(TransientError):
    """Postgres is away or overloaded."""


class Backend:
    def __init__(self, settings: Settings) -> None:
        if settings.database_url is None:
            raise MisconfiguredError("Set HANSEL_DATABASE_URL to a postgresql:// URL, or use `hansel up`.")
        self.settings = settings
        self.bus = Bus(settings)
        self.metrics = Metrics()
        self._database = Database(settings.database_url.get_secret_value(), settings.database_pool_size)
        self._objects = ObjectStore(settings.blob_url.get_secret_value()) if settings.blob_url else None
        self._published: list[UUID] = []
        self._strays: list[tuple[str, str]] = []

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Transaction]:
        """Statements that each stand alone, which spares the round trips of BEGIN and COMMIT. Emit nothing here."""
        with _naming_outages():
            async with self._database.connect() as connection:
                yield Transaction(connection, self._objects)

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Transaction]:
        """One transaction. What it emits is published once it has been committed."""
        written: list[tuple[str, str]] = []
        try:
            with _naming_outages():
                async with self._database.begin() as connection:
                    tx = Transaction(connection, self._objects, written)
                    yield tx
        except BaseException:
            self._strays += written
            raise
        await self.publish(tx.outbox)

    async def publish(self, messages: Sequence[Message]) -> None:
        if messages:
            self._published += (message.id for message in await self.bus.publish(messages) if message.stage is None)

    async def tidy(self) -> None:
        """Deletes the jobs that only had to be published, and marks the objects that rollbacks left for deletion."""
        published, strays = self._published[:], self._strays[:]
        if published or strays:
            async with self.read() as tx:
                await forget_published(tx, published)
                await release_strays(tx, strays)
            del self._published[: len(published)], self._strays[: len(strays)]

    @asynccontextmanager
    async def opened(self) -> AsyncIterator["Backend"]:
        try:
            await self._check_schema()
            async with self.bus.connected():
                yield self
            with suppress(DatabaseUnavailableError):
                await self.tidy()
        finally:
            await self._database.close()

    async def _check_schema(self) -> None:
        try:
            async with self.read() as tx:
                migrated = await tx.db.run_sync(is_migrated)
        except (DatabaseUnavailableError, ValueError, asyncpg.PostgresError) as error:
            reason = error.__cause__ or error
            raise MisconfiguredError(f"Cannot use Postgres ({reason}). Check HANSEL_DATABASE_URL.") from None
        if not migrated:
            raise MisconfiguredError("The database's schema is missing or out of date. Run `hansel migrate`.")


@contextmanager
def _naming_outages() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if is_unavailable(error):
            raise DatabaseUnavailableError("The database is unavailable. Try again shortly.", retry_after=2) from error
        raise
