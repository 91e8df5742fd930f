"""The work of `hansel audit`: read, extract, perhaps replay, and show."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from hansel.cli.inputs import Inputs
from hansel.cli.output import print_line, stderr, stdout
from hansel.cli.summary import summarize, tally
from hansel.concurrency import in_order
from hansel.contracts.report import Report, Verdict
from hansel.contracts.snapshot import Capture
from hansel.contracts.trajectory import Trajectory
from hansel.errors import BadInputError, MisconfiguredError, TransientError
from hansel.settings import Settings
from hansel_extractor.engine import build_engine, extract
from hansel_normalizer.reading import ReadOptions

if TYPE_CHECKING:
    from hansel.auditing.replaying import Replay


def audit_inputs(
    inputs: Inputs, settings: Settings, options: ReadOptions, *, as_json: bool, html: Path | None, replay: bool
) -> Counter[Verdict]:
    verdicts: Counter[Verdict] = Counter()
    for_html: list[tuple[Trajectory, Report, Sequence[Capture]]] = []
    with _browser(settings) if replay else nullcontext() as replay_run:
        for path, trajectory, report in _reports(inputs, settings, options):
            captures: Sequence[Capture] = ()
            try:
                captures = replay_run(trajectory, report) if replay_run else ()
            except (BadInputError, TransientError) as error:
                inputs.lose(f"{path}: the replay failed. {error}")
            if as_json:
                print_line(report.model_dump_json())
            else:
                stdout.print(summarize(report, str(path)))
            verdicts[report.verdict] += 1
            if html:
                for_html.append((trajectory, report, captures))
    if verdicts.total() > 1 and not as_json:
        stdout.print(tally(verdicts))
    if html and for_html:
        _write_html(html, for_html)
    return verdicts


def _reports(inputs: Inputs, settings: Settings, options: ReadOptions) -> Iterator[tuple[Path, Trajectory, Report]]:
    """In the order of the input. A model is asked about several runs at once, since that time is spent waiting."""
    engine = build_engine(settings)
    at_once = 1 if settings.engine == "local" else settings.llm_concurrency
    runs = inputs.runs(settings, options, "Auditing")
    for (path, trajectory), outcome in in_order(lambda run: extract(run[1], engine), runs, at_once):
        match outcome.exception():
            case None:
                yield path, trajectory, outcome.result()
            case MisconfiguredError() as error:
                raise error
            case BadInputError() | TransientError() as error:
                inputs.lose(f"{path}: {error}")
            case error:
                inputs.lose(f"{path}: an unexpected {type(error).__name__}. `hansel.audit` in Python shows where.")


def _browser(settings: Settings) -> AbstractContextManager["Replay"]:
    from hansel.auditing.replaying import warm_browser

    return warm_browser(settings)


def _write_html(path: Path, runs: Sequence[tuple[Trajectory, Report, Sequence[Capture]]]) -> None:
    from hansel_api.standalone import AuditedRun, render_html

    try:
        path.write_text(render_html(AuditedRun(*run) for run in runs), encoding="utf-8")
    except OSError as error:
        raise BadInputError(f"Cannot write {path}: {error.strerror}. Choose another path for --html.") from None
    stderr.print(f"Wrote {path}", soft_wrap=True)
