"""Connections to Postgres, and which of its errors pass with time."""

import re

import asyncpg
from sqlalchemy import exc
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

# SQLSTATE classes: connection, deadlock, resources, shutdown; and a read-only standby during a failover.
_PASSING_STATES = ("08", "40", "53", "57", "25006")


def create_engine(url: str, pool_size: int = 1) -> AsyncEngine:
    dsn = re.sub(r"^postgresql\+\w+://", "postgresql://", url)

    async def connect() -> "asyncpg.Connection[asyncpg.Record]":
        # asyncpg reads the URL itself, because it knows libpq's options, such as sslmode, and SQLAlchemy does not.
        return await asyncpg.connect(dsn, timeout=5, server_settings={"application_name": "hansel"})

    return create_async_engine(
        "postgresql+asyncpg://",
        async_creator=connect,
        pool_size=pool_size,
        max_overflow=0,
        pool_timeout=10,
        hide_parameters=True,  # Parameters hold page text, which must stay out of logs and failure reasons.
    )


def sql_state(error: BaseException) -> str:
    cause = error.orig if isinstance(error, exc.DBAPIError) else error
    return str(getattr(cause, "sqlstate", None) or "")


def is_unavailable(error: BaseException) -> bool:
    """Whether `error`, raised by a database call, means that Postgres is away or overloaded."""
    if isinstance(error, OSError | exc.TimeoutError | exc.InterfaceError):
        return True
    if isinstance(error, exc.DBAPIError) and error.connection_invalidated:
        return True
    return sql_state(error).startswith(_PASSING_STATES)
