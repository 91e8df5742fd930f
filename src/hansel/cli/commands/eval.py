"""`hansel eval`: scores an engine against labelled runs."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from hansel.cli.output import EXIT_UNUSABLE, complain, printable, stderr, stdout
from hansel.errors import BadInputError

if TYPE_CHECKING:
    from hansel_extractor.evaluation.scoring import Scores

app = typer.Typer()


@app.command("eval")
def evaluate_engine(
    labels: Annotated[Path, typer.Argument(help="A JSON Lines file of labels, such as exported reviews.")],
    logs: Annotated[
        list[Path] | None, typer.Argument(help="Files or folders with the runs that the labels do not hold.")
    ] = None,
    engine: Annotated[
        Literal["local", "llm", "cascade"] | None, typer.Option(help="The engine to score. Default: HANSEL_ENGINE.")
    ] = None,
    misses: Annotated[bool, typer.Option("--misses", help="List each run that differs from its label.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the scores and the misses as JSON.")] = False,
) -> None:
    """Score an engine against your own labelled runs."""
    from rich.progress import track

    from hansel.cli.labelled_runs import labelled_runs
    from hansel.settings import load_settings
    from hansel_extractor.engine import build_engine
    from hansel_extractor.evaluation.labels import read_labels
    from hansel_extractor.evaluation.running import evaluate

    problems: list[str] = []

    def on_problem(message: str) -> None:
        problems.append(message)
        complain(message)

    settings = load_settings(engine=engine)
    cases = labelled_runs(read_labels(labels, on_problem), logs or [], settings, on_problem)
    shown = track(cases, "Scoring", console=stderr, transient=True) if stderr.is_terminal else cases
    workers = 1 if settings.engine == "local" else settings.llm_concurrency
    scores = evaluate(shown, build_engine(settings), workers, on_problem)
    if not scores.runs:
        raise BadInputError(f"{labels}: no labelled run was scored")
    if as_json:
        typer.echo(scores.model_dump_json(ensure_ascii=True))
    else:
        _print_figures(scores)
        _print_confusion(scores)
        if misses:
            _print_misses(scores)
    if problems:
        raise typer.Exit(EXIT_UNUSABLE)


def _print_figures(scores: "Scores") -> None:
    pages, verdicts, risk = scores.pages, scores.verdicts, scores.risk
    if engine := scores.engine:
        stdout.print(
            f"Engine {engine.name} {engine.version}" + (f", {engine.model}" if engine.model else ""), style="bold"
        )
    for name, figure, basis in (
        ("Page precision", pages.precision, f"runs: {pages.runs}"),
        ("Page recall", pages.recall, f"runs: {pages.runs}"),
        ("Page F1", pages.f1, f"runs: {pages.runs}"),
        ("Verdict agreement", verdicts.agreement, f"runs: {verdicts.runs}"),
        ("Risk ranking (AUC)", risk.auc, f"bad answers: {risk.bad}, good: {risk.good}"),
    ):
        stdout.print(f"{name:20}{'-' if figure is None else f'{figure:.3f}':>6}   {basis}")
    if scores.input_tokens:
        stdout.print(f"Tokens: {scores.input_tokens:,} in, {scores.output_tokens:,} out")


def _print_confusion(scores: "Scores") -> None:
    confusion = scores.verdicts.confusion
    if not confusion:
        return
    reported = sorted({*confusion, *(verdict for row in confusion.values() for verdict in row)})
    stdout.print("\nLabelled / reported " + "".join(f"{verdict:>14}" for verdict in reported), style="bold")
    for labelled, row in confusion.items():
        stdout.print(f"{labelled:20}" + "".join(f"{row.get(verdict, 0):>14}" for verdict in reported))


def _print_misses(scores: "Scores") -> None:
    stdout.print(f"\nMisses: {len(scores.misses)}", style="bold")
    for miss in scores.misses:
        line = f"{miss.id}: {miss.kind} labelled {miss.labelled}, reported {miss.reported}"
        stdout.print(printable(line), soft_wrap=True)
