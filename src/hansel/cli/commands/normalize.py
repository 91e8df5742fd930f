"""`hansel normalize`."""

import typer

from hansel.cli.options import Answer, Labels, Paths, Task
from hansel.cli.output import EXIT_UNUSABLE, print_line

app = typer.Typer()


@app.command()
def normalize(paths: Paths, task: Task = None, answer: Answer = None, labels: Labels = None) -> None:
    """Print each run as hansel.trajectory/1, one a line."""
    from hansel.cli.inputs import Inputs
    from hansel.run_labels import parse_labels
    from hansel.settings import load_settings
    from hansel_normalizer.reading import ReadOptions

    options = ReadOptions(task, answer, parse_labels(labels or []))
    inputs = Inputs(paths)
    for _, trajectory in inputs.runs(load_settings(), options, "Reading"):
        print_line(trajectory.model_dump_json(exclude_none=True))
    raise typer.Exit(EXIT_UNUSABLE if inputs.unusable else 0)
