"""The runs at the paths that a command was given. One bad file does not stop the others."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from hansel.auditing.files import read_file
from hansel.cli.output import complain, warn
from hansel.cli.progress import tracked
from hansel.contracts.trajectory import Trajectory
from hansel.settings import Settings
from hansel_normalizer.reading import Problem, ReadOptions, expand_paths


class Inputs:
    def __init__(self, paths: Sequence[Path]) -> None:
        self.unusable = False
        """Whether any input was lost, which makes the exit code 2."""
        self.files: list[Path] = []
        for path in paths:
            try:
                found = expand_paths([path])
            except OSError as error:
                self.lose(f"{path}: cannot be read: {error.strerror}. Check the path.")
                continue
            if not found:
                self.lose(f"{path}: the folder holds no files.")
            self.files += found

    def lose(self, message: str) -> None:
        self.unusable = True
        complain(message)

    def runs(self, settings: Settings, options: ReadOptions, doing: str) -> Iterator[tuple[Path, Trajectory]]:
        for path in tracked(self.files, len(self.files), doing):
            for item in read_file(path, settings, options):
                if not isinstance(item, Problem):
                    yield path, item
                elif item.fatal:
                    self.lose(str(item))
                else:
                    warn(str(item))
