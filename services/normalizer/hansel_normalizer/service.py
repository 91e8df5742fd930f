"""The normalizer as a worker: consumes upload events, and publishes a trajectory event for each run."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import BinaryIO, cast

from hansel.contracts.messages import UploadReceived
from hansel.contracts.resources import Progress
from hansel.contracts.trajectory import Trajectory
from hansel.runtime.backend import Backend
from hansel.runtime.service import Service
from hansel.runtime.worker import Stage, finishing
from hansel.store.blobs import get_blob
from hansel.store.failures import fail_job
from hansel.store.identity import derive_id
from hansel.store.runs import NewRun, add_runs, prepare_run
from hansel.store.transaction import Transaction
from hansel.store.uploads import RawUpload, close_upload, get_raw_upload, link_runs
from hansel_normalizer.masking.masker import mask_text
from hansel_normalizer.reading import Problem, ReadOptions, read_runs

_IN_MEMORY_BYTES = 4 * 2**20
_SMALL_BYTES = 128 * 1024
_BATCH_RUNS = 50
_BATCH_BYTES = 4 * 2**20


@asynccontextmanager
async def wire(backend: Backend) -> AsyncIterator[Service]:
    yield Service("normalizer", [Stage("normalize", partial(normalize, backend), backend.settings.concurrency)])


@dataclass
class _Reading:
    """Works through an upload a batch at a time, so that memory does not grow with the number of runs."""

    message: UploadReceived
    raw: RawUpload
    items: Iterator[Trajectory | Problem]
    stored: int = 0
    ended: bool = False
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def next_batch(self) -> list[NewRun]:
        batch: list[NewRun] = []
        size = 0
        for item in self.items:
            if isinstance(item, Problem):
                (self.errors if item.fatal else self.warnings).append(str(item))
                continue
            batch.append(self._prepare(item))
            size += sum(map(len, batch[-1].trajectory.parts))
            if len(batch) == _BATCH_RUNS or size >= _BATCH_BYTES:
                return batch
        self.ended = True
        return batch

    async def store(self, tx: Transaction, batch: list[NewRun]) -> None:
        await add_runs(tx, batch)
        await link_runs(tx, self.message.project, self.message.upload_id, [run.id for run in batch], self.stored)
        self.stored += len(batch)

    def _prepare(self, trajectory: Trajectory) -> NewRun:
        options = self.raw.options
        by_external_id = options.identity == "external_id"
        run = prepare_run(self.message.project, trajectory, self.raw.created_at, by_external_id=by_external_id)
        return replace(run, id=derive_id(str(run.id), options.part)) if options.part else run


async def normalize(backend: Backend, message: UploadReceived) -> None:
    with tempfile.SpooledTemporaryFile(_IN_MEMORY_BYTES) as file:
        async with backend.read() as tx:
            raw = await get_raw_upload(tx, message.project, message.upload_id)
            for sha256 in raw.chunks:
                file.write(await get_blob(tx, message.project, sha256))
        is_small = _is_small(cast(BinaryIO, file))
        options = ReadOptions(raw.options.task, raw.options.answer, raw.options.labels)
        reading = _Reading(message, raw, read_runs(cast(BinaryIO, file), raw.name, backend.settings, options))
        batch = reading.next_batch() if is_small else await asyncio.to_thread(reading.next_batch)
        while not reading.ended:
            async with backend.write() as tx:
                await reading.store(tx, batch)
            batch = await asyncio.to_thread(reading.next_batch)
    await _close(backend, reading, batch)


def _is_small(file: BinaryIO) -> bool:
    """Whether the log just written is read too soon to be worth a thread. An archive may be of any size."""
    size = file.tell()
    file.seek(0)
    is_json = file.read(1) in (b"{", b"[")
    file.seek(0)
    return is_json and size <= _SMALL_BYTES


async def _close(backend: Backend, reading: _Reading, last_batch: list[NewRun]) -> None:
    message, errors = reading.message, reading.errors
    name = mask_text(reading.raw.name, backend.settings.mask_patterns)
    async with backend.write() if errors else finishing(backend, message) as tx:
        # A log that failed even in part stays among the failures, to be retried once a reader or a limit has changed.
        if errors and not await fail_job(tx, message, errors[0]):
            return
        await reading.store(tx, last_batch)
        status: Progress = "done" if reading.stored else "failed"
        await close_upload(tx, message.project, message.upload_id, status, name, errors, reading.warnings)
