"""The options that choose stored runs or evidence. The client checks their values, so that `--help` stays quick."""

import functools
import inspect
import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any

import typer

Command = Callable[..., None]
Filters = dict[str, Any]

_AGO = re.compile(r"(\d{1,4})([mhdw])")
_UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}

_SHARED: dict[str, tuple[Any, str, str]] = {
    "q": (str, "--text", 'Words to find. Takes "a phrase", or, and -word.'),
    "verdict": (str, "--verdict", "supported, unsupported, unverifiable or no_answer."),
    "agent": (str, "--agent", "The agent's name."),
    "site": (str, "--site", "A host, with its subdomains."),
    "since": (str, "--since", "The earliest start: a date or time (UTC), or an age such as 12h or 7d."),
    "until": (str, "--until", "The end of that span."),
    "drifted": (bool, "--drifted/--not-drifted", "A replay found the evidence changed or gone."),
}
RUN_OPTIONS = _SHARED | {
    "finding": (str, "--finding", "A kind of finding, such as sort or location."),
    "flagged": (bool, "--flagged/--not-flagged", "Unsupported or unverifiable, or with a finding."),
    "min_risk": (float, "--min-risk", "The lowest risk."),
    "max_risk": (float, "--max-risk", "The highest risk."),
    "status": (str, "--status", "queued, audited or failed."),
    "version": (str, "--version", "The agent's version."),
    "model": (str, "--model", "The model behind the agent."),
    "label": (list[str], "--label", "KEY=VALUE. May be repeated."),
    "review_state": (str, "--review-state", "unreviewed, accepted or rejected."),
    "sampled": (bool, "--sampled/--not-sampled", "In the random sample."),
    "hold": (bool, "--held/--not-held", "Kept from retention and erasure."),
    "external_id": (str, "--external-id", "The input's own id."),
    "upload": (str, "--upload", "The id of an upload."),
    "audited_since": (str, "--audited-since", "The earliest audit, written as for --since."),
    "audited_until": (str, "--audited-until", "The end of that span."),
}
EVIDENCE_OPTIONS = _SHARED | {
    "url": (str, "--url", "The page's exact address."),
    "drift": (str, "--drift", "same, changed, gone or unchecked."),
    "kind": (str, "--kind", "fact or state."),
}


def filtered_by(options: dict[str, tuple[Any, str, str]]) -> Callable[[Command], Command]:
    """Gives a command these options, and passes those that were used as its `filters`."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def with_filters(**arguments: Any) -> None:
            given = {name: value for name in options if (value := arguments.pop(name)) not in (None, [])}
            command(filters={name: _resolved(name, value) for name, value in given.items()}, **arguments)

        own = [each for each in inspect.signature(command).parameters.values() if each.name != "filters"]
        added = [
            inspect.Parameter(
                name,
                inspect.Parameter.KEYWORD_ONLY,
                default=None,
                annotation=Annotated[kind | None, typer.Option(flag, help=meaning, rich_help_panel="Filters")],
            )
            for name, (kind, flag, meaning) in options.items()
        ]
        with_filters.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        with_filters.__annotations__ = {each.name: each.annotation for each in (*own, *added)}
        return with_filters

    return decorate


def _resolved(name: str, value: Any) -> Any:
    # Most likely an unset variable in a script, and ignoring it would choose every run.
    if "" in (value if isinstance(value, list) else [value]):
        raise typer.BadParameter(f"the {name} filter is empty")
    ago = _AGO.fullmatch(value) if name.endswith(("since", "until")) else None
    return datetime.now(UTC) - timedelta(**{_UNITS[ago[2]]: int(ago[1])}) if ago else value
