"""The api as a process: its routes, its first key and its background work."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from functools import partial

import structlog

from hansel.runtime.backend import Backend
from hansel.runtime.chores import Chore
from hansel.runtime.service import Service
from hansel.store.keys import install_first_key
from hansel.store.pipeline import list_queues
from hansel_api.app import create_app

log = structlog.get_logger()

DEFAULT_PORT = 8400


@asynccontextmanager
async def wire(backend: Backend) -> AsyncIterator[Service]:
    if key := backend.settings.api_key:
        async with backend.write() as tx:
            await install_first_key(tx, key.get_secret_value())
    else:
        log.warning("HANSEL_API_KEY is not set, so only keys that are already stored will work")
    chores = [Chore(partial(_measure_queues, backend), timedelta(seconds=5))]
    yield Service("api", chores=chores, app=create_app(backend), default_port=DEFAULT_PORT)


async def _measure_queues(backend: Backend) -> None:
    async with backend.read() as tx:
        queues = await list_queues(tx)
    for queue in queues:
        backend.metrics.queue_depth.labels(queue.stage).set(queue.depth)
        backend.metrics.queue_oldest_seconds.labels(queue.stage).set(queue.oldest_seconds)
        backend.metrics.failed_jobs.labels(queue.stage).set(queue.failed)
