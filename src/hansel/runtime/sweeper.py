"""Rebuilds NATS from Postgres: the stream if it is lost, and the message of any job that sits untouched."""

from datetime import timedelta

import structlog
from nats.errors import Error as NatsError

from hansel.errors import TransientError
from hansel.runtime.backend import Backend
from hansel.runtime.chores import Chore
from hansel.store.jobs import forget_sweeps, take_stuck

log = structlog.get_logger()


def sweeping(backend: Backend) -> Chore:
    every = timedelta(seconds=backend.settings.sweep_seconds / 6)
    return Chore(lambda: sweep(backend), every, wake=backend.bus.reconnected)


async def sweep(backend: Backend) -> None:
    await backend.tidy()
    if not backend.bus.client.is_connected:
        return
    try:
        rebuilt = await backend.bus.repair()
    except NatsError as error:
        raise TransientError(f"JetStream is unavailable: {error!r}") from error
    if rebuilt:
        log.warning("NATS had lost the stream; it is declared again")
        async with backend.read() as tx:
            await forget_sweeps(tx)
    while backend.bus.client.is_connected:
        async with backend.read() as tx:
            stuck = await take_stuck(tx, timedelta(seconds=backend.settings.sweep_seconds))
        if not stuck:
            return
        await backend.publish(stuck)
        backend.metrics.swept.inc(len(stuck))
        log.info("published waiting jobs again", jobs=len(stuck))
