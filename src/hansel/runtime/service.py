"""A service's life: connect, work until told to stop, drain."""

import asyncio
import os
import signal
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import dataclass

import structlog
from fastapi import FastAPI

from hansel.errors import MisconfiguredError
from hansel.runtime.backend import Backend, DatabaseUnavailableError
from hansel.runtime.chores import Chore, running
from hansel.runtime.http import serving
from hansel.runtime.probes import probe_routes
from hansel.runtime.sweeper import sweeping
from hansel.runtime.worker import Stage, Worker
from hansel.settings import Settings
from hansel.store.pipeline import REPORT_INTERVAL, report_for_work, sign_off

log = structlog.get_logger()


@dataclass(frozen=True)
class Service:
    """What a service's `wire` function yields."""

    name: str
    stages: Sequence[Stage] = ()
    chores: Sequence[Chore] = ()
    app: FastAPI | None = None
    """Its routes, if it has more than the probes."""
    default_port: int = 0


Wire = Callable[[Backend], AbstractAsyncContextManager[Service]]


@dataclass(frozen=True)
class RunningService:
    backend: Backend
    port: int
    ended: "asyncio.Future[MisconfiguredError | None]"
    """Resolves when the service should stop, with the reason if it cannot go on."""

    def stop(self, reason: MisconfiguredError | None = None) -> None:
        if not self.ended.done():
            self.ended.set_result(reason)


@asynccontextmanager
async def start_service(wire: Wire, settings: Settings) -> AsyncIterator[RunningService]:
    async with Backend(settings).opened() as backend, wire(backend) as service:
        port = service.default_port if settings.port is None else settings.port
        async with serving(service.app or _probes_only(backend), settings, port) as bound_port:
            handle = RunningService(backend, bound_port, asyncio.get_running_loop().create_future())
            for stage in service.stages:
                backend.bus.subscribe(stage.name, Worker(backend, stage, handle.stop).receive, stage.slots)
            async with (
                _on_duty(backend, service.name),
                running(sweeping(backend), *service.chores),
                backend.bus.consuming(),
            ):
                log.info("ready", host=settings.host, port=bound_port)
                yield handle
                log.info("draining")


async def serve_until_stopped(wire: Wire, settings: Settings) -> None:
    """SIGTERM or SIGINT drains a running service, and abandons a start-up, which may be waiting for a server."""
    service: RunningService | None = None

    async def live() -> MisconfiguredError | None:
        nonlocal service
        async with start_service(wire, settings) as service:
            return await service.ended

    def stop() -> None:
        if service:
            service.stop()
        elif not life.cancelling():
            life.cancel()

    life = asyncio.create_task(live())
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop)
    await asyncio.wait([life])
    if not life.cancelled() and (reason := life.result()):
        raise reason


def _probes_only(backend: Backend) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.include_router(probe_routes(backend))
    return app


@asynccontextmanager
async def _on_duty(backend: Backend, service: str) -> AsyncIterator[None]:
    """Keeps this process on the list of live workers."""
    name = f"{socket.gethostname()}:{os.getpid()}"

    async def report() -> None:
        async with backend.read() as tx:
            await report_for_work(tx, service, name)

    async with running(Chore(report, REPORT_INTERVAL)):
        yield
    with suppress(DatabaseUnavailableError):
        async with backend.read() as tx:
            await sign_off(tx, service, name)
