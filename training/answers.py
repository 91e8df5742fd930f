"""Reads the corpus: invented runs, each with true answers and the edits that make them false. It is model-labelled."""

import tomllib
from pathlib import Path
from typing import NamedTuple

from hansel.contracts.trajectory import Step, Trajectory

FILES = sorted(Path(__file__).parent.glob("corpus/*.toml"))


class Answer(NamedTuple):
    kind: str
    """good, misplaced or absent."""
    task: str
    text: str
    edit: tuple[int, int] = (0, 0)
    """Where `text` differs from the true answer."""
    replaced: str = ""
    """What the true answer has there."""


class Run(NamedTuple):
    trajectory: Trajectory
    answers: list[Answer]


def runs_in(file):
    runs = tomllib.loads(file.read_text(encoding="utf-8"))["run"]
    for number, run in enumerate(runs):
        # Real runs are full of pages that led nowhere, so most get the first pages of their neighbours as detours.
        detours = [runs[number - back]["page"][0] for back in range(1, 1 + number % 3)]
        answers = [answer for question in run["question"] for answer in _answers(question)]
        yield Run(Trajectory(steps=[Step(**page) for page in (*detours, *run["page"])]), answers)


def _answers(question):
    task, good = question["task"], question["good"]
    yield from (Answer("good", task, text) for text in good)
    for kind in ("misplaced", "absent"):
        for old, new in question.get(kind, ()):
            before, after = good[0].split(old)
            yield Answer(kind, task, before + new + after, (len(before), len(before) + len(new)), old)
