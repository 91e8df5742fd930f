"""Pairs labels with the runs that they judge."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from hansel.cli.output import warn
from hansel.contracts.labels import Label
from hansel.contracts.trajectory import Trajectory
from hansel.settings import Settings
from hansel_normalizer.reading import Problem, expand_paths, read_runs

_Report = Callable[[str], None]


def labelled_runs(
    labels: Iterable[Label], logs: Sequence[Path], settings: Settings, on_problem: _Report
) -> Iterator[tuple[Label, Trajectory]]:
    """Each label with its own run, or with the run in `logs` that has its id or is alone in a file of that name."""
    waiting: dict[str, Label] = {}
    for label in labels:
        if label.trajectory is not None:
            # It is read like any log, so that it is cleaned and masked before a model can see it.
            stream = io.BytesIO(label.trajectory.model_dump_json().encode())
            yield from ((label, run) for run in _runs(stream, label.id, settings, on_problem))
            continue
        if label.id in waiting:
            warn(f"{label.id} has several labels; the last one counts")
        waiting[label.id] = label
    for path in expand_paths(logs):
        try:
            with path.open("rb") as log:
                yield from _matches(_runs(log, str(path), settings, on_problem), path, waiting)
        except OSError as error:
            on_problem(f"{path}: {error.strerror}")
    if waiting:
        names = ", ".join(list(waiting)[:5]) + (f" and {len(waiting) - 5} more" if len(waiting) > 5 else "")
        on_problem(f"found no run for {names}; name the logs that hold them after the file of labels")


def _matches(runs: Iterable[Trajectory], path: Path, waiting: dict[str, Label]) -> Iterator[tuple[Label, Trajectory]]:
    alone = None
    for number, run in enumerate(runs):
        label = waiting.pop(run.id or "", None)
        alone = run if number == 0 and label is None else None
        if label:
            yield label, run
    if alone and (label := waiting.pop(Path(path.name.removesuffix(".gz")).stem, None)):
        yield label, alone


def _runs(stream: BinaryIO, name: str, settings: Settings, on_problem: _Report) -> Iterator[Trajectory]:
    for item in read_runs(stream, name, settings):
        if isinstance(item, Problem):
            (on_problem if item.fatal else warn)(str(item))
        else:
            yield item
