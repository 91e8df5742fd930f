"""The work of `hansel submit`."""

import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from uuid import UUID

from rich.text import Text

from hansel.auditing.files import STANDARD_INPUT
from hansel.cli.inputs import Inputs
from hansel.cli.output import print_line, printable, stderr, stdout, warn
from hansel.cli.progress import tracked
from hansel.cli.summary import tally
from hansel.client import ApiError, Client
from hansel.concurrency import in_order
from hansel.contracts.report import Verdict
from hansel.contracts.resources import Upload

_AT_ONCE = 4
_FAULTS_OF_ONE_FILE = (400, 413, 422)


@dataclass(frozen=True)
class Submission:
    client: Client
    inputs: Inputs
    as_json: bool

    def send(self, task: str | None, answer: str | None, labels: Mapping[str, str]) -> Iterator[tuple[Path, Upload]]:
        def send_one(path: Path) -> Upload:
            with _as_file(path) as file:
                return self.client.upload(file, task=task, answer=answer, labels=labels)

        files = self.inputs.files
        for path, sent in tracked(in_order(send_one, files, _AT_ONCE), len(files), "Sending"):
            try:
                yield path, sent.result()
            except OSError as error:
                self.inputs.lose(f"{path}: cannot be read: {error.strerror}. Check the path.")
            except ApiError as error:
                if error.status not in _FAULTS_OF_ONE_FILE:
                    raise
                self.inputs.lose(f"{path}: {error}")

    def show_uploads(self, uploads: Iterable[tuple[Path, Upload]]) -> None:
        for path, upload in uploads:
            self._tell_problems(upload)
            self._print(upload.model_dump_json(), f"{upload.id}  {upload.status}  {path}")

    def show_runs(self, uploads: Sequence[tuple[Path, Upload]], timeout: float | None) -> None:
        sources: dict[UUID, Path] = {}
        for path, queued in tracked(uploads, len(uploads), "Reading"):
            upload = self.client.wait_for_upload(queued.id, timeout)
            self._tell_problems(upload)
            sources |= dict.fromkeys(upload.run_ids, path)
        verdicts: Counter[Verdict] = Counter()
        try:
            for run_id, path in tracked(sources.items(), len(sources), "Auditing"):
                run = self.client.wait_for_run(run_id, timeout)
                if run.status == "failed" or run.verdict is None:
                    self.inputs.lose(f"{path}: the audit of run {run.id} failed. {run.error}")
                    continue
                verdicts[run.verdict] += 1
                line = f"{run.verdict:<12}  risk {run.risk:.2f}  {self.client.url}/runs/{run.id}  {path}"
                self._print(run.model_dump_json(), line)
        except ApiError as error:
            if error.status != 403:
                raise
            warn(f"{len(sources)} runs are stored, but this key may not read their verdicts.")
        if verdicts.total() > 1:
            stderr.print(tally(verdicts))

    def _tell_problems(self, upload: Upload) -> None:
        for error in upload.errors:
            self.inputs.lose(error)
        for warning in upload.warnings:
            warn(warning)

    def _print(self, json: str, line: str) -> None:
        if self.as_json:
            print_line(json)
        else:
            stdout.print(Text(printable(line)), soft_wrap=True)


@contextmanager
def _as_file(path: Path) -> Iterator[Path]:
    """Standard input or a pipe is copied to a file, since a retry has to read it again."""
    piped = path == STANDARD_INPUT
    if not piped and path.is_file():
        yield path
        return
    with tempfile.TemporaryDirectory() as folder, nullcontext(sys.stdin.buffer) if piped else path.open("rb") as source:
        copy = Path(folder, "standard input" if piped else path.name)
        with copy.open("wb") as file:
            shutil.copyfileobj(source, file)
        yield copy
