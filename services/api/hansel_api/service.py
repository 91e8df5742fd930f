"""The api as a process: its routes, its first key and its background work."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from functools import partial

import structlog

from hansel.runtime.backend import Backend
from hansel.runtime.chores import Chore
from hansel.runtime.service import Service
from hansel.runtime.worker import Stage
from hansel.settings.pipeline import DEFAULT_API_PORT
from hansel.store.keys import install_first_key
from hansel.store.pipeline import list_queues
from hansel_api.app import create_app
from hansel_api.retention import enforce_retention
from hansel_api.tallying import tallying
from hansel_api.traces.assembly import assemble_traces
from hansel_api.webhook_delivery import WEBHOOK_SLOTS, WebhookSender

log = structlog.get_logger()


@asynccontextmanager
async def wire(backend: Backend) -> AsyncIterator[Service]:
    if key := backend.settings.api_key:
        async with backend.write() as tx:
            await install_first_key(tx, key.get_secret_value())
    else:
        log.warning("HANSEL_API_KEY is not set, so only keys that are already stored will work")
    settings = backend.settings
    webhooks = Stage("webhook", WebhookSender(backend).deliver, WEBHOOK_SLOTS, settings.webhook_attempts)
    chores = [
        Chore(partial(_measure_queues, backend), timedelta(seconds=5)),
        Chore(partial(assemble_traces, backend), timedelta(seconds=settings.trace_quiet_seconds / 3)),
        Chore(partial(enforce_retention, backend), timedelta(seconds=30)),
        tallying(backend),
    ]
    yield Service("api", [webhooks], chores, app=create_app(backend), default_port=DEFAULT_API_PORT)


async def _measure_queues(backend: Backend) -> None:
    async with backend.read() as tx:
        queues = await list_queues(tx)
    for queue in queues:
        backend.metrics.queue_depth.labels(queue.stage).set(queue.depth)
        backend.metrics.queue_oldest_seconds.labels(queue.stage).set(queue.oldest_seconds)
        backend.metrics.failed_jobs.labels(queue.stage).set(queue.failed)
