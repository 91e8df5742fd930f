"""A language model's replies, cached by content. Each is erased with the run that first needed it."""

from uuid import UUID

from sqlalchemy import select
from sqlalchemy.dialects.postgresql import insert

from hansel.store.tables.pipeline import model_replies
from hansel.store.transaction import Transaction


async def get_reply(tx: Transaction, project: str, key: str) -> bytes | None:
    body: bytes | None = await tx.db.scalar(
        select(model_replies.c.body).where(model_replies.c.project == project, model_replies.c.key == key)
    )
    return body


async def put_reply(tx: Transaction, project: str, run_id: UUID, key: str, body: bytes) -> None:
    added = insert(model_replies).values(project=project, run_id=run_id, key=key, body=body)
    await tx.db.execute(added.on_conflict_do_nothing())
