"""From the bytes of a log to clean, masked trajectories."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from hansel.contracts.trajectory import Trajectory
from hansel.settings import Settings


@dataclass(frozen=True)
class ReadOptions:
    """What the caller knows about a log. Given values win over the log's."""

    task: str | None = None
    answer: str | None = None
    labels: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Problem:
    """Something that could not be read."""

    where: str
    message: str
    fatal: bool

    def __str__(self) -> str:
        return f"{self.where}: {self.message}"


def read_runs(
    stream: BinaryIO, name: str, settings: Settings, options: ReadOptions = ReadOptions()  # noqa: B008
) -> Iterator[Trajectory | Problem]:
    """Each run in `stream`, and each problem met on the way."""
    data = stream.read()
    try:
        try:
            found = json.loads(data)
        except ValueError:
            found = [json.loads(line) for line in data.splitlines() if line.strip()]
        for record in found if isinstance(found, list) else [found]:
            run = Trajectory.model_validate(record)
            run.task, run.answer = options.task or run.task, options.answer or run.answer
            run.labels = {**run.labels, **options.labels}
            for step in run.steps:
                if step.html and not step.text:
                    from selectolax.lexbor import LexborHTMLParser

                    step.text = LexborHTMLParser(step.html).text(separator="\n", strip=True)
            yield run
    except ValueError:
        yield Problem(name, "not a run in a known format", fatal=True)


def expand_paths(paths: Iterable[Path | str]) -> list[Path]:
    """`paths`, with each folder replaced by the files in it, sorted."""
    files: list[Path] = []
    for path in map(Path, paths):
        files += sorted(file for file in path.rglob("*") if file.is_file()) if path.is_dir() else [path]
    return files
