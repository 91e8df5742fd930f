"""Erases what has been kept long enough. Every api process runs this; they share the work through row locks."""

from collections.abc import Awaitable, Callable
from datetime import timedelta
from functools import partial

import structlog

from hansel.runtime.backend import Backend
from hansel.store.blobs import collect_objects
from hansel.store.erasure import erase_old_runs, expire_raw_logs, forget_old_uploads
from hansel.store.projects import list_projects
from hansel.store.traces import close_windows
from hansel.store.transaction import Transaction

log = structlog.get_logger()


async def enforce_retention(backend: Backend) -> None:
    settings = backend.settings
    async with backend.read() as tx:
        projects = [project.id for project in await list_projects(tx)]
    await _in_batches(backend, partial(close_windows, window=timedelta(seconds=settings.trace_window_seconds)))
    for project in projects:
        await _in_batches(
            backend, partial(expire_raw_logs, project=project, age=timedelta(settings.failed_upload_days))
        )
        if settings.retention_days:
            await _erase_old(backend, project, timedelta(settings.retention_days))
    await delete_released_objects(backend)


async def delete_released_objects(backend: Backend) -> None:
    await _in_batches(backend, collect_objects)


async def _erase_old(backend: Backend, project: str, age: timedelta) -> None:
    if erased := await _in_batches(backend, partial(erase_old_runs, project=project, age=age)):
        log.info("erased runs past their retention", project=project, runs=erased)
    async with backend.write() as tx:
        await forget_old_uploads(tx, project, age)


async def _in_batches(backend: Backend, batch: Callable[[Transaction], Awaitable[int]]) -> int:
    """Each batch has a transaction of its own, so that no lock is held for long."""
    total = 0
    while True:
        async with backend.write() as tx:
            done = await batch(tx)
        if not done:
            return total
        total += done
