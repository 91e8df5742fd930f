"""The extractor as a worker: consumes trajectory events, and publishes evidence events."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from contextvars import copy_context
from typing import TypeVar

from hansel.contracts.messages import EngineName, EvidenceExtracted, SnapshotTaken, TrajectoryStored
from hansel.contracts.report import Report
from hansel.contracts.trajectory import Trajectory
from hansel.errors import BadInputError, MisconfiguredError
from hansel.runtime.backend import Backend
from hansel.runtime.service import Service
from hansel.runtime.worker import Stage, finishing
from hansel.store.replays import add_later_evidence, add_replay, get_replayed_texts
from hansel.store.reports import add_report
from hansel.store.trajectories import get_trajectory
from hansel.store.webhooks import announce
from hansel_extractor.engine import build_engine, extract
from hansel_extractor.later import check_later
from hansel_extractor.stored_replies import StoredReplies

ResultT = TypeVar("ResultT")

_SMALL_RUN = 128_000
_SMALL_PRODUCT = 30_000_000


@asynccontextmanager
async def wire(backend: Backend) -> AsyncIterator[Service]:
    slots = backend.settings.concurrency
    # Threads of its own: an engine may wait minutes for a model, and asyncio's shared pool is small.
    threads = ThreadPoolExecutor(slots + 1)
    try:
        extractor = _Extractor(backend, threads)
        yield Service("extractor", [Stage("extract", extractor.audit, slots), Stage("recheck", extractor.recheck, 1)])
    finally:
        threads.shutdown(wait=False)  # Whatever still runs has outlasted the drain, and its job will come again.


class _Extractor:
    def __init__(self, backend: Backend, threads: ThreadPoolExecutor) -> None:
        self._backend = backend
        self._threads = threads
        self._replies = StoredReplies(backend)
        self._engines = {backend.settings.engine: build_engine(backend.settings, self._replies)}

    async def audit(self, message: TrajectoryStored) -> None:
        async with self._backend.read() as tx:
            trajectory = await get_trajectory(tx, message.project, message.run_id)
        with self._replies.for_run(message.project, message.run_id):
            report = await self._extract(trajectory, message.engine or self._backend.settings.engine)
        async with finishing(self._backend, message) as tx:
            await add_report(tx, message.project, message.run_id, message.id, report)
            if report.flagged:
                await announce(tx, message.project, "run.flagged", message.run_id)
            wanted = self._wants_replay(report)
            replay = await add_replay(tx, message.project, message.run_id, message.id) if wanted else None
            await tx.emit(
                EvidenceExtracted(
                    project=message.project,
                    run_id=message.run_id,
                    report_id=message.id,
                    verdict=report.verdict,
                    risk=report.risk,
                    flagged=report.flagged,
                    evidence_pages=len(report.evidence),
                    replay_id=replay.id if replay else None,
                )
            )
        self._count(report)

    async def recheck(self, message: SnapshotTaken) -> None:
        async with self._backend.read() as tx:
            trajectory = await get_trajectory(tx, message.project, message.run_id)
            texts = await get_replayed_texts(tx, message.project, message.replay_id)
        claims = await self._in_thread(lambda: check_later(trajectory, texts))
        async with finishing(self._backend, message) as tx:
            await add_later_evidence(tx, message.replay_id, claims)

    async def _extract(self, trajectory: Trajectory, name: EngineName) -> Report:
        settings = self._backend.settings
        try:
            if name not in self._engines:
                self._engines[name] = build_engine(settings.model_copy(update={"engine": name}), self._replies)
            if name == "local" and _is_small(trajectory):
                return extract(trajectory, self._engines[name])
            return await self._in_thread(lambda: extract(trajectory, self._engines[name]))
        except MisconfiguredError as error:
            if name == settings.engine:
                raise
            # One request's choice of engine must not stop the service for everyone.
            raise BadInputError(f"The extractor cannot run the {name} engine. {error}") from error

    def _wants_replay(self, report: Report) -> bool:
        policy = self._backend.settings.replay
        return policy == "all" or (policy == "flagged" and report.flagged)

    async def _in_thread(self, work: Callable[[], ResultT]) -> ResultT:
        return await asyncio.get_running_loop().run_in_executor(self._threads, copy_context().run, work)

    def _count(self, report: Report) -> None:
        metrics = self._backend.metrics
        metrics.reports.labels(report.verdict).inc()
        if report.usage and not report.usage.cached:
            metrics.model_tokens.labels("input").inc(report.usage.input_tokens)
            metrics.model_tokens.labels("output").inc(report.usage.output_tokens)


def _is_small(trajectory: Trajectory) -> bool:
    """Whether the audit is over too soon to hold up other work. Threads taking turns would add a tenth to its cost."""
    fields = (field for step in trajectory.steps for field in (step.text, step.extracted, step.title, step.url))
    shown = sum(len(field or " ") for field in fields)
    said = len(trajectory.task or "") + len(trajectory.answer or "")
    # Each fact of the answer is held against the values on the pages, so the cost follows their product.
    return shown <= _SMALL_RUN and said * (shown + said) <= _SMALL_PRODUCT
