"""`hansel submit`."""

from typing import Annotated

import typer

from hansel.cli.options import Answer, Labels, Paths, Task
from hansel.cli.output import EXIT_UNUSABLE

app = typer.Typer()


@app.command()
def submit(
    paths: Paths,
    wait: Annotated[bool, typer.Option("--wait", help="Wait for each run's verdict, and print it.")] = False,
    timeout: Annotated[float | None, typer.Option(min=0, help="The most seconds to wait for any one of them.")] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print each upload, or with --wait each run, as JSON.")
    ] = False,
    task: Task = None,
    answer: Answer = None,
    labels: Labels = None,
) -> None:
    """Send logs to HANSEL_URL, or to the `hansel up` on this machine."""
    from hansel.cli.inputs import Inputs
    from hansel.cli.submission import Submission
    from hansel.client import Client
    from hansel.run_labels import parse_labels

    with Client() as client:
        inputs = Inputs(paths)
        submission = Submission(client, inputs, as_json=as_json)
        uploads = submission.send(task, answer, parse_labels(labels or []))
        if wait:
            submission.show_runs(list(uploads), timeout)
        else:
            submission.show_uploads(uploads)
    raise typer.Exit(EXIT_UNUSABLE if inputs.unusable else 0)
