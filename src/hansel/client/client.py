"""`hansel.Client`."""

import io
import os
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import BinaryIO, Self, TypeVar
from uuid import UUID

import httpx

from hansel.client.transport import Transport
from hansel.contracts.report import Report
from hansel.contracts.resources import Run, Upload
from hansel.contracts.trajectory import Trajectory
from hansel.errors import TransientError

Id = UUID | str
ResourceT = TypeVar("ResourceT", Upload, Run)


class Client:
    """Talks to `url`, or to `HANSEL_URL`, or to the `hansel up` on this machine. Threads may share one.

    `timeout` bounds each wait on the network, and `patience` the time spent waiting for a busy server.
    """

    def __init__(
        self, url: str | None = None, key: str | None = None, *, timeout: float = 60, patience: float = 300
    ) -> None:
        self._transport = Transport(url, key, timeout, patience)

    @property
    def url(self) -> str:
        return self._transport.url

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._transport.http.close()

    def upload(
        self,
        log: str | os.PathLike[str] | bytes | Trajectory,
        *,
        task: str | None = None,
        answer: str | None = None,
        labels: Mapping[str, str] | None = None,
    ) -> Upload:
        """Sends a file, a log's bytes or a trajectory. Sending the same again gives the same upload."""
        name, file = _open(log)
        given = {"name": name, "task": task, "answer": answer}
        query = {key: value for key, value in given.items() if value is not None}
        pairs = [f"{key}={value}" for key, value in (labels or {}).items()]

        def build() -> httpx.Request:
            file.seek(0)
            return self._transport.http.build_request(
                "POST", "/v1/uploads", params={**query, "label": pairs}, content=file
            )

        with file:
            return Upload.model_validate_json(self._transport.send(build).content)

    def get_upload(self, upload_id: Id) -> Upload:
        return Upload.model_validate_json(self._get(f"/v1/uploads/{upload_id}"))

    def get_run(self, run_id: Id) -> Run:
        return Run.model_validate_json(self._get(f"/v1/runs/{run_id}"))

    def get_report(self, run_id: Id) -> Report:
        return Report.model_validate_json(self._get(f"/v1/runs/{run_id}/report"))

    def get_trajectory(self, run_id: Id) -> Trajectory:
        return Trajectory.model_validate_json(self._get(f"/v1/runs/{run_id}/trajectory"))

    def wait_for_upload(self, upload_id: Id, timeout: float | None = None) -> Upload:
        """The upload, once it is done or failed."""
        return _wait(lambda: self.get_upload(upload_id), timeout)

    def wait_for_run(self, run_id: Id, timeout: float | None = None) -> Run:
        """The run, once it is audited or failed."""
        return _wait(lambda: self.get_run(run_id), timeout)

    def _get(self, path: str) -> bytes:
        return self._transport.request("GET", path).content


def _open(log: str | os.PathLike[str] | bytes | Trajectory) -> tuple[str | None, BinaryIO]:
    if isinstance(log, Trajectory):
        log = log.model_dump_json(exclude_none=True).encode()
    if isinstance(log, bytes):
        return None, io.BytesIO(log)
    path = Path(log)
    return path.name.encode(errors="replace").decode(), path.open("rb")


def _wait(fetch: Callable[[], ResourceT], timeout: float | None) -> ResourceT:
    started = time.monotonic()
    while (resource := fetch()).status == "queued":
        waited = time.monotonic() - started
        if timeout is not None and waited >= timeout:
            raise TransientError(f"{resource.id} is still queued after {timeout:g} s. Are the workers running?")
        time.sleep(min(0.05 + waited / 5, 2))
    return resource
