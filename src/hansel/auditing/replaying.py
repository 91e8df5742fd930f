"""The replayer's stage, for a caller with no event loop."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager

from hansel.contracts.report import Report
from hansel.contracts.snapshot import Capture
from hansel.contracts.trajectory import Trajectory
from hansel.errors import TransientError
from hansel.settings import Settings
from hansel_extractor.later import check_later
from hansel_replayer.replayer import Replayer

Replay = Callable[[Trajectory, Report], list[Capture]]


@contextmanager
def warm_browser(settings: Settings) -> Iterator[Replay]:
    """Yields a function that replays a run's evidence pages, and adds what it finds to the report."""
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        replayer = runner.run(stack.enter_async_context(Replayer(settings)))
        try:
            yield lambda trajectory, report: runner.run(_replay(replayer, trajectory, report))
        finally:
            runner.run(stack.aclose())


async def _replay(replayer: Replayer, trajectory: Trajectory, report: Report) -> list[Capture]:
    try:
        captures = await replayer.replay(trajectory, report)
    except TransientError:
        captures = await replayer.replay(trajectory, report)  # A crashed browser costs one attempt.
    report.snapshots = [capture.snapshot for capture in captures]
    texts = {capture.snapshot.page: capture.text for capture in captures if capture.text}
    if report.verdict == "unverifiable" and texts:
        report.later_evidence = check_later(trajectory, texts)
    return captures
