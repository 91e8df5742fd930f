"""From the bytes of a log to clean, masked trajectories."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import BinaryIO

from hansel.contracts.base import storable
from hansel.contracts.trajectory import Trajectory
from hansel.settings import Settings
from hansel_normalizer import limits
from hansel_normalizer.assembling import assemble
from hansel_normalizer.cleaning import clean
from hansel_normalizer.files.sniffing import HEAD_SIZE, picture_kind
from hansel_normalizer.files.unpacking import Source, Unopened, Unpacker, is_clutter
from hansel_normalizer.masking.masker import mask_run, mask_text
from hansel_normalizer.problems import Problem

__all__ = ["Problem", "ReadOptions", "expand_paths", "read_runs"]


@dataclass(frozen=True)
class ReadOptions:
    """What the caller knows about a log. Given values win over the log's."""

    task: str | None = None
    answer: str | None = None
    labels: Mapping[str, str] = field(default_factory=dict)


def read_runs(
    stream: BinaryIO,
    name: str,
    settings: Settings,
    options: ReadOptions = ReadOptions(),
) -> Iterator[Trajectory | Problem]:
    """Each run in `stream`, and each problem met on the way. Bad input never raises.

    `stream` is read once, from front to back. `name` is only for saying where a problem is.
    """
    runs = problems = 0
    lost = False
    for found in _read_sources(stream, name, settings, options):
        if isinstance(found, Trajectory):
            runs += 1
            yield found
            continue
        problems += 1
        lost = lost or found.fatal
        if problems <= limits.MAX_PROBLEMS:
            yield _told(found, settings)
    if problems > limits.MAX_PROBLEMS:
        yield _told(Problem(name, f"{problems - limits.MAX_PROBLEMS:,} more problems are not listed.", lost), settings)
    if not runs and not lost:
        yield _told(Problem(name, "not a run: it holds no agent's steps, messages or model calls.", True), settings)


def _read_sources(
    stream: BinaryIO, name: str, settings: Settings, options: ReadOptions
) -> Iterator[Trajectory | Problem]:
    for source in Unpacker(settings.max_unpacked_size).sources(stream, name):
        if isinstance(source, Unopened):
            yield Problem(source.name, str(source.error), fatal=True)
        else:
            yield from assemble(source, settings, partial(_finish, source, settings, options))


def _finish(source: Source, settings: Settings, options: ReadOptions, run: Trajectory) -> Trajectory:
    if len(run.steps) > settings.max_steps:
        raise limits.too_many_steps(settings.max_steps)
    run.task = options.task or run.task
    run.answer = options.answer or run.answer
    run.labels = {**run.labels, **options.labels}
    _attach_pictures(run, source, room=settings.max_run_size // 2)
    clean(run)
    mask_run(run, settings.mask_patterns)
    return run


def _attach_pictures(run: Trajectory, source: Source, room: int) -> None:
    """Replaces the names of pictures in the log's own zip file by the pictures, while there is room."""
    for step in run.steps:
        if source.picture and step.screenshot and not step.screenshot.startswith("data:"):
            step.screenshot = source.picture(step.screenshot) if room > 0 else None
            room -= len(step.screenshot or "")


def _told(problem: Problem, settings: Settings) -> Problem:
    where, message = (mask_text(storable(text), settings.mask_patterns) for text in (problem.where, problem.message))
    return Problem(where, message, problem.fatal)


def expand_paths(paths: Iterable[Path | str]) -> list[Path]:
    """`paths`, with each folder replaced by the files under it, sorted. Its hidden files and pictures are left out."""
    files: list[Path] = []
    for path in map(Path, paths):
        if path.is_dir():
            inside = (file for file in path.rglob("*") if not is_clutter(file.relative_to(path).as_posix()))
            files += sorted(file for file in inside if file.is_file() and not _is_picture(file))
        else:
            files.append(path)
    return files


def _is_picture(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return picture_kind(file.read(HEAD_SIZE)) is not None
    except OSError:
        return False  # Whoever opens it next will say why it cannot be read.
