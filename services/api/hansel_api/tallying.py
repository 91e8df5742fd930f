"""The chore that keeps statistics quick. They are right without it, but slow down as changes pile up."""

from datetime import timedelta

from hansel.runtime.backend import Backend
from hansel.runtime.chores import Chore
from hansel.store.tallies import fold_changes


def tallying(backend: Backend) -> Chore:
    async def fold() -> None:
        async with backend.write() as tx:
            await fold_changes(tx)

    return Chore(fold, timedelta(seconds=3), wait_first=True)
