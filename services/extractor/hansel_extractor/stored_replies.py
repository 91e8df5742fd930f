"""The model's reply cache in Postgres, where every extractor shares it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from uuid import UUID

from hansel.runtime.backend import Backend
from hansel.store.model_replies import get_reply, put_reply

_RUN: ContextVar[tuple[str, UUID]] = ContextVar("run")


class StoredReplies:
    """Made on the event loop, and called by an engine from its thread."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._loop = asyncio.get_running_loop()

    @contextmanager
    def for_run(self, project: str, run_id: UUID) -> Iterator[None]:
        """Says whose replies these are, which an engine does not know."""
        token = _RUN.set((project, run_id))
        try:
            yield
        finally:
            _RUN.reset(token)

    def get(self, key: str) -> bytes | None:
        return asyncio.run_coroutine_threadsafe(self._get(_RUN.get()[0], key), self._loop).result()

    def put(self, key: str, value: bytes) -> None:
        asyncio.run_coroutine_threadsafe(self._put(*_RUN.get(), key, value), self._loop).result()

    async def _get(self, project: str, key: str) -> bytes | None:
        async with self._backend.read() as tx:
            return await get_reply(tx, project, key)

    async def _put(self, project: str, run_id: UUID, key: str, value: bytes) -> None:
        async with self._backend.write() as tx:
            await put_reply(tx, project, run_id, key, value)
