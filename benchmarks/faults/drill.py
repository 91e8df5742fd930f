"""A steady load that remembers every 202, and the audit of what became of each."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import asyncpg
import httpx

from benchmarks.harness.deployment import database
from benchmarks.harness.runs import distinct_runs

_OUTCOMES = """
SELECT upload.id, upload.status AS upload_status, upload.errors, run.status, run.error,
       (SELECT count(*) FROM reports WHERE run_id = run.id) AS reports,
       EXISTS (SELECT FROM reports WHERE id = run.report_id) AS has_current,
       EXISTS (SELECT FROM jobs WHERE failed_at IS NOT NULL AND (run_id = run.id OR upload_id = upload.id)) AS listed
FROM uploads upload
LEFT JOIN upload_runs link ON link.upload_id = upload.id
LEFT JOIN runs run ON run.id = link.run_id
WHERE upload.id = ANY($1::uuid[])
"""
_MOST_UPLOADS = 20_000


@dataclass(frozen=True)
class Tally:
    accepted: int
    audited: int
    """With exactly one report, which is current."""
    failed: int
    """Listed among the failures, with a reason."""
    refused: int
    """Uploads that got no 202, and so no promise."""

    @property
    def unaccounted(self):
        return self.accepted - self.audited - self.failed


class Drill:
    """Each upload holds one run, so that uploads and runs can be counted against each other."""

    def __init__(self, stack, made_from=None, patience=180):
        self.stack = stack
        self.http = httpx.Client(base_url=stack.url, headers={"Authorization": f"Bearer {stack.key}"}, timeout=60)
        self.runs = distinct_runs(made_from)
        self.accepted = []
        self._refused = 0
        self._patience = patience

    def upload(self, body=None):
        """The upload's id, or None if it was not accepted."""
        with suppress(httpx.TransportError):
            response = self.http.post("/v1/uploads", content=body or json.dumps(next(self.runs)))
            if response.status_code == 202:
                self.accepted.append(response.json()["id"])
                return self.accepted[-1]
            assert response.status_code in (429, 503), response.text
            assert "retry-after" in response.headers
        self._refused += 1
        return None

    @contextmanager
    def under_load(self, runs_a_second):
        stopping, errors = threading.Event(), []

        def send():
            try:
                for _ in range(_MOST_UPLOADS):
                    self.upload()
                    if stopping.wait(1 / runs_a_second):
                        return
            except Exception as error:
                errors.append(error)

        sender = threading.Thread(target=send)
        sender.start()
        try:
            yield
        finally:
            stopping.set()
            sender.join()
        if errors:
            raise errors[0]

    def wait(self, condition, what):
        deadline = time.monotonic() + self._patience
        while not (result := condition()):
            if time.monotonic() > deadline:
                raise TimeoutError(f"waited {self._patience} s for {what}")
            time.sleep(0.1)
        return result

    def ask(self, sql, *arguments):
        """No rows while Postgres is away."""
        with suppress(OSError, asyncpg.CannotConnectNowError), database(self.stack.database_url) as ask:
            return ask(sql, *arguments)
        return []

    def count(self, rows):
        return self.wait(lambda: self.ask(f"SELECT count(*) FROM {rows}"), "Postgres")[0][0]

    def let_through(self, more):
        """Returns once `more` uploads that are accepted from now on have been audited."""
        first = len(self.accepted)

        def are_through():
            return sum(row["status"] == "audited" for row in self.ask(_OUTCOMES, self.accepted[first:])) >= more

        self.wait(are_through, f"{more} more runs to be audited")

    def settle(self):
        """Waits for the queues to empty, and accounts for every upload that was accepted since the last time."""
        self.wait(lambda: not self.count("jobs WHERE stage IS NOT NULL AND failed_at IS NULL"), "the queues to empty")
        rows = self.ask(_OUTCOMES, self.accepted)
        tally = Tally(
            accepted=len(self.accepted),
            audited=sum(row["status"] == "audited" and row["reports"] == 1 and row["has_current"] for row in rows),
            failed=sum(row["listed"] and bool(row["error"] or row["errors"]) for row in rows),
            refused=self._refused,
        )
        self.accepted, self._refused = [], 0
        return tally
