"""The replayer as a worker: consumes evidence and replay events, publishes snapshot events, and hosts live views."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from hansel.contracts.messages import EvidenceExtracted, ReplayRequested
from hansel.runtime.backend import Backend
from hansel.runtime.service import Service
from hansel.runtime.worker import Stage, finishing
from hansel.store.replays import finish_replay, get_replay
from hansel.store.reports import get_report
from hansel.store.trajectories import get_trajectory
from hansel.store.webhooks import announce
from hansel_replayer.live.host import serve_live
from hansel_replayer.replayer import Replayer


@asynccontextmanager
async def wire(backend: Backend) -> AsyncIterator[Service]:
    slots = backend.settings.replay_concurrency
    async with Replayer(backend.settings) as replayer, serve_live(backend, replayer):
        # Two queues share the browser, so that a person's request does not wait behind a backlog of unasked replays.
        handle = partial(_replay, backend, replayer, asyncio.Semaphore(slots))
        yield Service("replayer", [Stage("replay", handle, slots), Stage("auto_replay", handle, slots)])


async def _replay(
    backend: Backend, replayer: Replayer, browser_slots: asyncio.Semaphore, message: EvidenceExtracted | ReplayRequested
) -> None:
    assert message.replay_id, "only an event that names a replay has a job"
    async with browser_slots:
        async with backend.read() as tx:
            replay = await get_replay(tx, message.project, message.replay_id)
            report = await get_report(tx, message.project, message.run_id, replay.report_id)
            trajectory = await get_trajectory(tx, message.project, message.run_id)
        captures = await replayer.replay(trajectory, report)
    async with finishing(backend, message) as tx:
        taken = await finish_replay(tx, message.project, replay, captures, recheck=report.verdict == "unverifiable")
        if taken.drifted:
            await announce(tx, message.project, "evidence.changed", message.run_id, replay.id)
    for capture in captures:
        backend.metrics.snapshots.labels(capture.snapshot.status).inc()
