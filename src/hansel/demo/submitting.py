"""Sends the demo's runs through the public API. Doing so again adds nothing."""

import time
from collections.abc import Iterable
from http import HTTPStatus

from hansel.client.client import Client
from hansel.client.transport import ApiError
from hansel.contracts.resources import Listing, Replay, Run
from hansel.errors import HanselError

_PATIENCE_SECONDS = 180


class Submitter(Client):
    def submit(self, log: bytes) -> dict[str, Run]:
        """The audited runs by their own ids, without any that have been erased since an earlier start."""
        upload = self.wait_for_upload(self.upload(log).id, _PATIENCE_SECONDS)
        if upload.errors:
            raise HanselError(f"the demo's runs could not be read: {upload.errors[0]}")
        runs = {}
        for run_id in upload.run_ids:
            try:
                run = self.wait_for_run(run_id, _PATIENCE_SECONDS)
            except ApiError as error:
                if error.status != HTTPStatus.NOT_FOUND:
                    raise
            else:
                runs[run.external_id or str(run.id)] = run
        return runs

    def replay(self, runs: Iterable[Run], *, wait: bool) -> None:
        """Has each run replayed that has evidence and never was."""
        runs = [run for run in runs if run.evidence_pages]
        for run in runs:
            if not self._replays(run):
                self._transport.request("POST", f"/v1/runs/{run.id}/replays")
        deadline = time.monotonic() + _PATIENCE_SECONDS
        for run in runs if wait else ():
            while self._replays(run)[0].status == "queued" and time.monotonic() < deadline:
                time.sleep(0.2)

    def _replays(self, run: Run) -> list[Replay]:
        return Listing[Replay].model_validate_json(self._get(f"/v1/runs/{run.id}/replays")).items
