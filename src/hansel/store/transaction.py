"""A unit of work: rows, blobs and events that are committed together or not at all."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from asyncpg import Record
from sqlalchemy import Executable, RowMapping
from sqlalchemy.ext.asyncio import AsyncConnection

from hansel.contracts.messages import Message
from hansel.store.database import driver_of
from hansel.store.direct import Direct, insert_into
from hansel.store.objects import ObjectStore

_ADD_JOB = Direct(insert_into("jobs", "id", "project", "stage", "message", "upload_id", "run_id"))


@dataclass
class Transaction:
    db: AsyncConnection
    """From a `Database`."""
    objects: ObjectStore | None = None
    """Where new blobs go, if not into Postgres."""
    objects_written: list[tuple[str, str]] = field(default_factory=list)
    """The project and hash of each object that a rollback would leave behind."""
    outbox: list[Message] = field(default_factory=list)
    """What to publish once this has been committed."""

    async def emit(self, *messages: Message) -> None:
        """Records each event as a job, so that it is published, and worked on, even if NATS loses it."""
        rows = [
            {
                "id": message.id,
                "project": message.project,
                "stage": message.stage,
                "message": message.model_dump_json(),
                "upload_id": getattr(message, "upload_id", None),
                "run_id": getattr(message, "run_id", None),
            }
            for message in messages
        ]
        await self.run_each(_ADD_JOB, rows)
        self.outbox.extend(messages)

    async def run(self, statement: Direct, /, **values: object) -> list[Record]:
        return await driver_of(self.db).fetch(statement.sql, *statement.arguments(values))

    async def run_each(self, statement: Direct, rows: Iterable[Mapping[str, object]]) -> list[Record]:
        """Runs `statement` for each of `rows`, in their order and in one round trip."""
        arguments = [statement.arguments(row) for row in rows]
        return await driver_of(self.db).fetchmany(statement.sql, arguments) if arguments else []

    async def first(self, statement: Executable, parameters: Mapping[str, Any] | None = None) -> RowMapping | None:
        return (await self.db.execute(statement, parameters)).mappings().first()

    async def all(self, statement: Executable, parameters: Mapping[str, Any] | None = None) -> list[RowMapping]:
        return list((await self.db.execute(statement, parameters)).mappings())
