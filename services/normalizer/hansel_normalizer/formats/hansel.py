"""Our own format."""

import math
from collections.abc import Iterator
from typing import Any, get_args

from pydantic import ValidationError

from hansel.contracts.trajectory import ActionType, Trajectory
from hansel.errors import BadInputError
from hansel_normalizer.loose import Object, as_object, as_text, objects
from hansel_normalizer.plugin import Format

_NOT_TEXT = {"started_at", "masking", "steps", "actions", "labels"}


def _read(document: Object) -> Iterator[Trajectory]:
    try:
        yield Trajectory.model_validate(document)
    except ValidationError:
        yield _validate(_mended(document))


def _validate(document: Object) -> Trajectory:
    try:
        return Trajectory.model_validate(document)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        field = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in fault["loc"])[1:80]
        problem = "Input should be an object" if fault["type"] == "model_type" else fault["msg"]
        raise BadInputError(f"not a valid hansel.trajectory/1: {field}: {problem}.") from None


def _mended(document: Object) -> Object:
    """What a writer plainly meant: numbers where text belongs, nulls for lists, a structured answer, a new action."""
    run: Object = _with_plain_values(document)
    if "answer" in run:
        run["answer"] = as_text(document["answer"])
    if isinstance(run.get("agent"), str):
        run["agent"] = {"name": run["agent"]}
    if isinstance(run.get("labels"), dict):
        run["labels"] = {key: as_text(value) or "" for key, value in document["labels"].items() if value is not None}
    for step in objects(run.get("steps")):
        for action in objects(step.get("actions")):
            if isinstance(action.get("type"), str) and action["type"] not in get_args(ActionType):
                action["type"] = "other"
            if isinstance(action.get("target"), str):
                action["target"] = {"description": action["target"]}
    return run


def _with_plain_values(value: Any) -> Any:
    if isinstance(value, list):
        return [_with_plain_values(item) if isinstance(item, dict) else item for item in value]
    if isinstance(value, dict):
        return {
            key: item if key in _NOT_TEXT and not isinstance(item, list) else _with_plain_values(item)
            for key, item in value.items()
            if item is not None and not (isinstance(item, float) and not math.isfinite(item))
        }
    return value if isinstance(value, str) else as_text(value)


FORMAT = Format(
    name="hansel",
    description="hansel.trajectory/1, as `hansel normalize` and the recorder write it",
    shows="everything that its writer puts in",
    lacks="nothing",
    recognizes=lambda document: as_object(document).get("format") == "hansel.trajectory/1",
    read=_read,
)
