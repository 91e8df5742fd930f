"""Connections to Postgres, and which of its errors pass with time."""

import re
import socket

import asyncpg
from sqlalchemy import exc
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from hansel.server_urls import check_password_is_encoded

# SQLSTATE classes: connection, deadlock, resources, shutdown; and a read-only standby during a failover.
_PASSING_STATES = ("08", "40", "53", "57", "25006")

# A peer that vanishes, as in a failover, closes nothing. Without probes we would wait for its answer for ever, and
# Postgres would keep a lost worker's locks for hours. Each end gives the other up after 30 seconds of silence.
_OUR_PROBES = {"TCP_KEEPIDLE": 15, "TCP_KEEPINTVL": 5, "TCP_KEEPCNT": 3, "TCP_USER_TIMEOUT": 30_000}
_ITS_PROBES = "SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3"


def create_engine(url: str, pool_size: int = 1) -> AsyncEngine:
    check_password_is_encoded(url, "HANSEL_DATABASE_URL")
    dsn = re.sub(r"^postgresql\+\w+://", "postgresql://", url)

    async def connect() -> "asyncpg.Connection[asyncpg.Record]":
        # asyncpg reads the URL itself, because it knows libpq's options, such as sslmode, and SQLAlchemy does not.
        connection = await asyncpg.connect(dsn, timeout=5, server_settings={"application_name": "hansel"})
        await _keep_alive(connection)
        return connection

    return create_async_engine(
        "postgresql+asyncpg://",
        async_creator=connect,
        pool_size=pool_size,
        max_overflow=0,
        pool_timeout=10,
        hide_parameters=True,  # Parameters hold page text, which must stay out of logs and failure reasons.
    )


async def _keep_alive(connection: "asyncpg.Connection[asyncpg.Record]") -> None:
    ours = connection._transport.get_extra_info("socket")  # type: ignore[attr-defined]  # asyncpg has no such option.
    if ours.family != socket.AF_UNIX:
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        for name, value in _OUR_PROBES.items():
            if hasattr(socket, name):
                ours.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
        await connection.execute(_ITS_PROBES)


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
