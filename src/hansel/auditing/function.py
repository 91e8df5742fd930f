"""`hansel.audit`."""

import io
import json
import os
import warnings
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from hansel.auditing.files import read_file
from hansel.contracts.messages import EngineName
from hansel.contracts.report import Report
from hansel.contracts.trajectory import Trajectory
from hansel.errors import BadInputError
from hansel.settings import Settings, load_settings
from hansel_extractor.engine import build_engine, extract
from hansel_normalizer.reading import Problem, ReadOptions, expand_paths, read_runs

Log = str | os.PathLike[str] | bytes | Mapping[str, Any] | list[Any] | Trajectory


def audit(
    log: Log, *, task: str | None = None, answer: str | None = None, engine: EngineName | None = None
) -> list[Report]:
    """A report for each run in `log`: a file or folder, a log's bytes, its parsed JSON, or a trajectory.

    `task` and `answer` stand in for the log's. `engine` defaults to `HANSEL_ENGINE`, and so to the local one.
    A part that cannot be read costs only itself, with a warning; if no run can be read, `BadInputError` is raised.
    """
    settings = load_settings(engine=engine)
    auditor = build_engine(settings)
    reports: list[Report] = []
    problems: list[Problem] = []
    for item in _read(log, settings, ReadOptions(task, answer)):
        if isinstance(item, Problem):
            problems.append(item)
        else:
            reports.append(extract(item, auditor))
    if not reports:
        raise BadInputError("\n".join(map(str, problems)) or "The log holds no runs.")
    for problem in problems:
        warnings.warn(str(problem), stacklevel=2)
    return reports


def _read(log: Log, settings: Settings, options: ReadOptions) -> Iterator[Trajectory | Problem]:
    if isinstance(log, str | os.PathLike):
        for path in expand_paths([Path(log)]):
            yield from read_file(path, settings, options)
        return
    if not isinstance(log, bytes):
        log = json.dumps(log, default=_as_json).encode()
    yield from read_runs(io.BytesIO(log), "the log", settings, options)


def _as_json(value: object) -> object:
    if isinstance(value, Trajectory):
        return value.model_dump(exclude_none=True)
    return dict(value) if isinstance(value, Mapping) else str(value)
