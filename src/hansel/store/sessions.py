"""Sign-ins to the review app. They live here so that any api replica knows them, and end when their key is revoked."""

import secrets
from datetime import timedelta

from sqlalchemy import bindparam, delete, func, insert, select

from hansel.contracts.access import Caller
from hansel.store.keys import caller_with_key_id, hash_key
from hansel.store.reviews import Person
from hansel.store.tables.reviews import web_sessions
from hansel.store.transaction import Transaction

_GET = select(web_sessions).where(web_sessions.c.sha256 == bindparam("sha256"), web_sessions.c.expires_at > func.now())


async def start_session(tx: Transaction, caller: Caller, name: str | None, term: timedelta) -> str:
    """The token for the cookie. Only its hash is stored."""
    token = secrets.token_urlsafe(32)
    await tx.db.execute(delete(web_sessions).where(web_sessions.c.expires_at < func.now()))
    row = {"sha256": hash_key(token), "project": caller.project, "key_id": caller.key_id, "reviewer": name}
    await tx.db.execute(insert(web_sessions).values(**row, expires_at=func.now() + term))
    return token


async def person_with_token(tx: Transaction, token: str) -> Person | None:
    session = await tx.first(_GET, {"sha256": hash_key(token)})
    if session is None or (caller := await caller_with_key_id(tx, session["key_id"])) is None:
        return None
    return Person(caller, session["reviewer"] or caller.name, holder=session["sha256"])


async def end_session(tx: Transaction, token: str) -> None:
    await tx.db.execute(delete(web_sessions).where(web_sessions.c.sha256 == hash_key(token)))
