"""Connections to Postgres, and which of its errors pass with time."""

import asyncio
import re
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeAlias, cast

import asyncpg
from sqlalchemy import event, exc
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from hansel.server_urls import check_password_is_encoded

Driver: TypeAlias = "asyncpg.Connection[asyncpg.Record]"

# SQLSTATE classes: connection, deadlock, resources, shutdown; and a read-only standby during a failover.
_PASSING_STATES = ("08", "40", "53", "57", "25006")
# asyncpg raises the last of these on a connection that the server has begun to close.
_CONNECTION_ERRORS = (
    OSError,
    exc.TimeoutError,
    exc.InterfaceError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)

_CLOSE_SECONDS = 2

# A peer that vanishes, as in a failover, closes nothing. Without probes we would wait for its answer for ever, and
# Postgres would keep a lost worker's locks for hours. Each end gives the other up after 30 seconds of silence.
_OUR_PROBES = {"TCP_KEEPIDLE": 15, "TCP_KEEPINTVL": 5, "TCP_KEEPCNT": 3, "TCP_USER_TIMEOUT": 30_000}
_ITS_PROBES = "SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3"


class Database:
    """A pool whose transactions are the driver's own, so that they hold its statements as well as SQLAlchemy's."""

    def __init__(self, url: str, pool_size: int = 1) -> None:
        self._engine = create_engine(url, pool_size, isolation_level="AUTOCOMMIT", pool_reset_on_return=None)
        event.listen(self._engine.sync_engine, "checkout", _refuse_if_closed)

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[AsyncConnection]:
        """A connection on which each statement is committed by itself."""
        async with self._engine.connect() as connection:
            driver = driver_of(connection)
            try:
                yield connection
            except asyncio.CancelledError:
                await _discard(driver)  # It may be in mid-statement.
                raise

    @asynccontextmanager
    async def begin(self) -> AsyncIterator[AsyncConnection]:
        """A connection whose statements are committed together at the end of the block, or not at all."""
        async with self.connect() as connection:
            driver = driver_of(connection)
            transaction = driver.transaction(isolation="read_committed")
            ended = False
            try:
                await transaction.start()
                yield connection
                await transaction.commit()
                ended = True
            except Exception:
                with suppress(Exception):  # The first error is the one to tell.
                    await transaction.rollback()
                    ended = True
                raise
            finally:
                if not ended:  # The next borrower's statements would join this transaction.
                    await _discard(driver)

    async def close(self) -> None:
        await self._engine.dispose()


def driver_of(connection: AsyncConnection) -> Driver:
    assert connection.sync_connection is not None
    return cast(Driver, connection.sync_connection.connection.driver_connection)


async def _discard(driver: Driver) -> None:
    """Has Postgres stop the statement and free its locks, or failing that cuts the connection."""
    with suppress(Exception):
        await driver.close(timeout=_CLOSE_SECONDS)


def _refuse_if_closed(pooled: Any, *_: object) -> None:
    """Has the pool open another connection."""
    if pooled.driver_connection.is_closed():
        raise exc.DisconnectionError


def create_engine(url: str, pool_size: int = 1, **options: Any) -> AsyncEngine:
    check_password_is_encoded(url, "HANSEL_DATABASE_URL")
    dsn = re.sub(r"^postgresql\+\w+://", "postgresql://", url)

    async def connect() -> Driver:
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
        **options,
    )


async def _keep_alive(connection: Driver) -> None:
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
    if isinstance(error, _CONNECTION_ERRORS):
        return True
    if isinstance(error, exc.DBAPIError) and error.connection_invalidated:
        return True
    return sql_state(error).startswith(_PASSING_STATES)
