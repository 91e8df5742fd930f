"""Serves an app beside a service's other work."""

import asyncio
import math
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import uvicorn
from fastapi import FastAPI

from hansel.errors import MisconfiguredError
from hansel.settings import Settings


class _EmbeddedServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals are the service's business: it has workers to drain as well."""
        yield


@asynccontextmanager
async def serving(app: FastAPI, settings: Settings, port: int) -> AsyncIterator[int]:
    """Yields the port. On the way out, requests in flight are finished."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, port), family=family, backlog=2048)
    except OSError as error:
        raise MisconfiguredError(
            f"Cannot listen on {settings.host}:{port} ({error.strerror}). Set HANSEL_HOST or HANSEL_PORT."
        ) from None
    # Connections inherit this. uvloop sets it itself, but on asyncio's loop each body would wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        app,
        lifespan="off",
        log_config=None,
        access_log=False,  # Query strings carry tasks and answers.
        server_header=False,
        ws_max_size=256 * 1024,
        ws_per_message_deflate=False,  # The live view's JPEG frames do not compress.
        timeout_graceful_shutdown=math.ceil(settings.drain_seconds),
    )
    server = _EmbeddedServer(config)
    task = asyncio.create_task(server.serve([listener]))
    try:
        yield listener.getsockname()[1]
    finally:
        server.should_exit = True
        await task
