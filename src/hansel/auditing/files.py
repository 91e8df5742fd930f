"""Runs from a path on this machine."""

import sys
from collections.abc import Iterator
from pathlib import Path

from hansel.contracts.trajectory import Trajectory
from hansel.settings import Settings
from hansel_normalizer.reading import Problem, ReadOptions, read_runs

STANDARD_INPUT = Path("-")


def read_file(path: Path, settings: Settings, options: ReadOptions) -> Iterator[Trajectory | Problem]:
    if path == STANDARD_INPUT:
        yield from read_runs(sys.stdin.buffer, "standard input", settings, options)
        return
    try:
        with path.open("rb") as stream:
            yield from read_runs(stream, str(path), settings, options)
    except OSError as error:
        yield Problem(str(path), f"cannot be read: {error.strerror or error}. Check the path.", fatal=True)
