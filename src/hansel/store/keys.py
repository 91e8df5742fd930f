"""API keys. Only their hashes are stored; keys are random enough that a fast hash will do."""

import hashlib
import secrets
from uuid import UUID, uuid4

from asyncpg import Record
from sqlalchemy import delete, func, select, update
from sqlalchemy.dialects.postgresql import insert

from hansel.contracts.access import DEFAULT_PROJECT, Caller, IssuedKey, Key, NewKey
from hansel.errors import NotFoundError
from hansel.store.direct import Direct
from hansel.store.ordering import Position, newest_first
from hansel.store.tables.pipeline import api_keys
from hansel.store.transaction import Transaction

_VALID = "SELECT id AS key_id, name, project, role, from_setting AS operator FROM api_keys WHERE revoked_at IS NULL"
_BY_HASH = Direct(f"{_VALID} AND sha256 = :sha256")
_BY_ID = Direct(f"{_VALID} AND id = :key_id")


def hash_key(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


async def caller_with_key(tx: Transaction, key: str) -> Caller | None:
    return _caller(await tx.run(_BY_HASH, sha256=hash_key(key)))


async def caller_with_key_id(tx: Transaction, key_id: UUID) -> Caller | None:
    return _caller(await tx.run(_BY_ID, key_id=key_id))


async def install_first_key(tx: Transaction, key: str) -> None:
    """Makes `key` an admin key, in place of the setting's earlier value. A revoked key stays revoked."""
    sha256 = hash_key(key)
    await tx.db.execute(
        delete(api_keys).where(api_keys.c.from_setting, api_keys.c.sha256 != sha256, api_keys.c.revoked_at.is_(None))
    )
    row = {"id": uuid4(), "project": DEFAULT_PROJECT, "name": "admin", "role": "admin", "sha256": sha256}
    await tx.db.execute(insert(api_keys).values(**row, from_setting=True).on_conflict_do_nothing())


async def issue_key(tx: Transaction, project: str, asked: NewKey) -> IssuedKey:
    key = f"hansel_{secrets.token_urlsafe(32)}"
    added = insert(api_keys).values(id=uuid4(), project=project, sha256=hash_key(key), **asked.model_dump())
    [row] = await tx.all(added.returning(api_keys))
    return IssuedKey.model_validate({**row, "key": key})


async def list_keys(tx: Transaction, project: str, limit: int, after: Position | None = None) -> list[Key]:
    own = select(api_keys).where(api_keys.c.project == project)
    return [
        Key.model_validate(row)
        for row in await tx.all(newest_first(own, api_keys.c.created_at, api_keys.c.id, limit, after))
    ]


async def revoke_key(tx: Transaction, project: str, key_id: UUID) -> None:
    this = update(api_keys).where(api_keys.c.project == project, api_keys.c.id == key_id)
    revoked = this.values(revoked_at=func.coalesce(api_keys.c.revoked_at, func.now()))
    if await tx.db.scalar(revoked.returning(api_keys.c.id)) is None:
        raise NotFoundError(f"No key has the id {key_id}.")


def _caller(rows: list[Record]) -> Caller | None:
    return Caller(**rows[0]) if rows else None
