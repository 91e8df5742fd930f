"""A unit of work: rows, blobs and events that are committed together or not at all."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Executable, RowMapping, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from hansel.contracts.messages import Message
from hansel.store.objects import ObjectStore
from hansel.store.tables.pipeline import jobs

_ADD_JOB = insert(jobs)


@dataclass
class Transaction:
    db: AsyncConnection
    objects: ObjectStore | None = None
    """Where new blobs go, if not into Postgres."""
    objects_written: list[tuple[str, str]] = field(default_factory=list)
    """The project and hash of each object that a rollback would leave behind."""
    outbox: list[Message] = field(default_factory=list)
    """What to publish once this has been committed."""

    async def emit(self, *messages: Message) -> None:
        """Records each event as a job, so that it is published, and worked on, even if NATS loses it."""
        if not messages:
            return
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
        await self.db.execute(_ADD_JOB, rows)
        self.outbox.extend(messages)

    async def first(self, statement: Executable, parameters: Mapping[str, Any] | None = None) -> RowMapping | None:
        return (await self.db.execute(statement, parameters)).mappings().first()

    async def all(self, statement: Executable, parameters: Mapping[str, Any] | None = None) -> list[RowMapping]:
        return list((await self.db.execute(statement, parameters)).mappings())
