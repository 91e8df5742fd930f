"""`hansel.Client`."""

import io
import os
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import IO, Any, BinaryIO, Self, TypeVar, Unpack
from uuid import UUID

import httpx

from hansel.client.admin import Admin
from hansel.client.filters import EvidenceFilters, RunFilters, as_query
from hansel.client.transport import Transport
from hansel.contracts.exports import Attachment, ExportFormat
from hansel.contracts.messages import EngineName
from hansel.contracts.queries import EvidenceFilter, EvidenceItem, RunFilter, RunOrder
from hansel.contracts.report import Report
from hansel.contracts.resources import Listing, Replay, ReportEntry, Run, Upload
from hansel.contracts.reviews import Decision, Lease, NewReview, Review
from hansel.contracts.statistics import Interval, Ranking, Statistics, Throughput, ThroughputInterval
from hansel.contracts.trajectory import Trajectory
from hansel.errors import TransientError

Id = UUID | str
ItemT = TypeVar("ItemT")
ResourceT = TypeVar("ResourceT", Upload, Run, Replay)

_PAGE = 500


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

    @property
    def admin(self) -> Admin:
        """Keys, projects, webhooks, failures, holds and erasure."""
        return Admin(self._transport)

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
        query = _given(name=name, task=task, answer=answer)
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

    def wait_for_upload(self, upload_id: Id, timeout: float | None = None) -> Upload:
        """The upload, once it is done or failed."""
        return _wait(lambda: self.get_upload(upload_id), timeout)

    def runs(
        self, *, sort: RunOrder = "newest", limit: int | None = None, **filters: Unpack[RunFilters]
    ) -> Iterator[Run]:
        """The runs that meet every filter: the first `limit`, or all."""
        return self._search("/v1/runs", Listing[Run], {"sort": sort, **as_query(RunFilter, filters)}, limit)

    def evidence(self, *, limit: int | None = None, **filters: Unpack[EvidenceFilters]) -> Iterator[EvidenceItem]:
        """The snippets that meet every filter, newest run first."""
        return self._search("/v1/evidence", Listing[EvidenceItem], as_query(EvidenceFilter, filters), limit)

    def stats(
        self,
        *,
        interval: Interval | None = None,
        group_by: str | None = None,
        rank_by: Ranking = "runs",
        limit: int = 20,
        **filters: Unpack[RunFilters],
    ) -> Statistics:
        """`group_by` is `agent`, `version`, `model`, `site` or `label:KEY`, and `limit` the most groups."""
        asked = _given(interval=interval, group_by=group_by, rank_by=rank_by, limit=limit)
        return Statistics.model_validate_json(self._get("/v1/stats", asked | as_query(RunFilter, filters)))

    def throughput(self, interval: ThroughputInterval = "minute", periods: int = 60) -> list[Throughput]:
        asked = {"interval": interval, "periods": periods}
        return list(self._transport.each("/v1/stats/throughput", Listing[Throughput], asked))

    def get_run(self, run_id: Id) -> Run:
        return Run.model_validate_json(self._get(f"/v1/runs/{run_id}"))

    def wait_for_run(self, run_id: Id, timeout: float | None = None) -> Run:
        """The run, once it is audited or failed."""
        return _wait(lambda: self.get_run(run_id), timeout)

    def get_trajectory(self, run_id: Id) -> Trajectory:
        return Trajectory.model_validate_json(self._get(f"/v1/runs/{run_id}/trajectory"))

    def get_report(self, run_id: Id, report_id: Id | None = None) -> Report:
        """The current report, or an earlier one."""
        which = f"reports/{report_id}" if report_id else "report"
        return Report.model_validate_json(self._get(f"/v1/runs/{run_id}/{which}"))

    def reports(self, run_id: Id) -> Iterator[ReportEntry]:
        """Every report that the run has had, newest first."""
        return self._transport.each(f"/v1/runs/{run_id}/reports", Listing[ReportEntry])

    def request_audit(self, run_id: Id, engine: EngineName | None = None) -> Run:
        """Queues the run to be audited again."""
        return Run.model_validate_json(self._post(f"/v1/runs/{run_id}/audits", {"engine": engine}))

    def request_replay(self, run_id: Id) -> Replay:
        return Replay.model_validate_json(self._post(f"/v1/runs/{run_id}/replays"))

    def replays(self, run_id: Id) -> Iterator[Replay]:
        """The run's replays, newest first."""
        return self._transport.each(f"/v1/runs/{run_id}/replays", Listing[Replay])

    def get_replay(self, replay_id: Id) -> Replay:
        return Replay.model_validate_json(self._get(f"/v1/replays/{replay_id}"))

    def wait_for_replay(self, replay_id: Id, timeout: float | None = None) -> Replay:
        """The replay, once it is done or failed."""
        return _wait(lambda: self.get_replay(replay_id), timeout)

    def get_frozen_page(self, replay_id: Id, page: int) -> str:
        return self._get(f"/v1/replays/{replay_id}/pages/{page}/html").decode()

    def get_screenshot(self, replay_id: Id, page: int) -> bytes:
        """A JPEG."""
        return self._get(f"/v1/replays/{replay_id}/pages/{page}/screenshot")

    def next_review(self, reviewer: str | None = None) -> Lease | None:
        """Holds the queue's next run for this key, or for `reviewer` on it; None if no run awaits them."""
        lease = self._post("/v1/reviews/next", {"reviewer": reviewer})
        return Lease.model_validate_json(lease) if lease else None

    def review(self, run_id: Id, review: Decision | NewReview) -> Review:
        """Records a decision, alone or with a name, a note and corrections."""
        given = review.model_dump(mode="json") if isinstance(review, NewReview) else {"decision": review}
        return Review.model_validate_json(self._post(f"/v1/runs/{run_id}/reviews", given))

    def reviews(self, run_id: Id | None = None) -> Iterator[Review]:
        """The decisions on one run or on all, newest first."""
        return self._transport.each(f"/v1/runs/{run_id}/reviews" if run_id else "/v1/reviews", Listing[Review])

    def export_runs(
        self,
        file: IO[bytes],
        *,
        format: ExportFormat = "jsonl",
        include: Sequence[Attachment] = (),
        sort: RunOrder = "newest",
        **filters: Unpack[RunFilters],
    ) -> None:
        """Streams into `file`. With `include`, each line is an `ExportedRun`."""
        asked = {"format": format, "include": list(include), "sort": sort, **as_query(RunFilter, filters)}
        file.writelines(self._transport.stream("/v1/exports/runs", asked))

    def export_evidence(
        self, file: IO[bytes], *, format: ExportFormat = "jsonl", **filters: Unpack[EvidenceFilters]
    ) -> None:
        asked = {"format": format, **as_query(EvidenceFilter, filters)}
        file.writelines(self._transport.stream("/v1/exports/evidence", asked))

    def export_labels(self, file: IO[bytes]) -> None:
        """The standing decision on each reviewed run, as `hansel eval` reads it."""
        file.writelines(self._transport.stream("/v1/reviews/labels"))

    def export_bundle(self, run_id: Id, file: IO[bytes]) -> None:
        """The run's evidence as a zip, which `hansel verify` checks."""
        file.writelines(self._transport.stream(f"/v1/runs/{run_id}/bundle"))

    def _get(self, path: str, query: Mapping[str, Any] | None = None) -> bytes:
        return self._transport.request("GET", path, params=query).content

    def _post(self, path: str, body: object = None) -> bytes:
        return self._transport.request("POST", path, json=body).content

    def _search(
        self, path: str, listing: type[Listing[ItemT]], query: dict[str, Any], limit: int | None
    ) -> Iterator[ItemT]:
        return islice(self._transport.each(path, listing, {**query, "limit": min(limit or _PAGE, _PAGE)}), limit)


def _given(**values: object) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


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
