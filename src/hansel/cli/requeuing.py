"""The work of `hansel reaudit` and `hansel replay`. One run that is gone or fails does not stop the others."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar
from uuid import UUID

from hansel.cli.output import complain, stderr, stdout
from hansel.cli.progress import tracked
from hansel.client import ApiError, Client
from hansel.contracts.messages import EngineName

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")

_FAULTS_OF_ONE_RUN = (404, 409)


@dataclass
class Requeuing:
    client: Client
    run_ids: Sequence[UUID]
    failed: bool = False

    def audit(self, engine: EngineName | None, *, wait: bool, timeout: float | None) -> None:
        queued = self._queue(lambda run_id: self.client.request_audit(run_id, engine))
        before = {run.id: run.verdict for run in queued if wait}
        for run in self._each(list(before), "Auditing", lambda run_id: self.client.wait_for_run(run_id, timeout)):
            if run.status == "failed":
                self._fail(f"the audit of run {run.id} failed. {run.error}")
            else:
                change = f", was {before[run.id]}" if before[run.id] not in (None, run.verdict) else ""
                stdout.print(f"{run.id}  {run.verdict}{change}", soft_wrap=True)

    def replay(self, *, wait: bool, timeout: float | None) -> None:
        awaited = [replay.id for replay in self._queue(self.client.request_replay) if wait]
        for replay in self._each(awaited, "Replaying", lambda each: self.client.wait_for_replay(each, timeout)):
            if replay.status == "failed":
                self._fail(f"the replay of run {replay.run_id} failed. {replay.error}")
            for snapshot in replay.snapshots:
                drifts = [f"{name} {drift}" for name, drift in snapshot.snippets.items() if drift != "same"]
                outcome = ", ".join([snapshot.status, *drifts])
                stdout.print(f"{replay.run_id}  page {snapshot.page}  {outcome}", soft_wrap=True)

    def _queue(self, request: Callable[[UUID], ResultT]) -> list[ResultT]:
        queued = list(self._each(self.run_ids, "Queuing", request))
        stderr.print(f"Queued: {len(queued)}")
        return queued

    def _each(self, items: Sequence[ItemT], doing: str, ask: Callable[[ItemT], ResultT]) -> Iterator[ResultT]:
        for item in tracked(items, len(items), doing):
            try:
                yield ask(item)
            except ApiError as error:
                if error.status not in _FAULTS_OF_ONE_RUN:
                    raise
                self._fail(str(error))

    def _fail(self, message: str) -> None:
        self.failed = True
        complain(message)
