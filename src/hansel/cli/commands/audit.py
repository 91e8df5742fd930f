"""`hansel audit`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

import typer

from hansel.cli.options import Answer, Paths, Task
from hansel.cli.output import EXIT_MATCHED, EXIT_UNUSABLE

app = typer.Typer()


class VerdictChoice(StrEnum):
    supported = "supported"
    unsupported = "unsupported"
    unverifiable = "unverifiable"
    no_answer = "no_answer"


@app.command()
def audit(
    paths: Paths,
    as_json: Annotated[bool, typer.Option("--json", help="Print one hansel.report/1 a line.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Also write one self-contained web page.")
    ] = None,
    task: Task = None,
    answer: Answer = None,
    engine: Annotated[
        Literal["local", "llm", "cascade"] | None, typer.Option(help="The default is HANSEL_ENGINE, or else local.")
    ] = None,
    replay: Annotated[bool, typer.Option("--replay", help="Bring the evidence pages back in a browser.")] = False,
    fail_on: Annotated[
        list[VerdictChoice] | None, typer.Option(help="Exit with 1 if a run gets this verdict. May be repeated.")
    ] = None,
) -> None:
    """Audit logs in this process, with no server."""
    from hansel.cli.audit_run import audit_inputs
    from hansel.cli.inputs import Inputs
    from hansel.settings import load_settings
    from hansel_normalizer.reading import ReadOptions

    inputs = Inputs(paths)
    settings, options = load_settings(engine=engine), ReadOptions(task, answer)
    verdicts = audit_inputs(inputs, settings, options, as_json=as_json, html=html, replay=replay)
    if inputs.unusable:
        raise typer.Exit(EXIT_UNUSABLE)
    if any(verdict in (fail_on or ()) for verdict in verdicts):
        raise typer.Exit(EXIT_MATCHED)
