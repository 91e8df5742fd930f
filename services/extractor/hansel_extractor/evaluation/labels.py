"""Reads a file of labels."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

from pydantic import ValidationError

from hansel.contracts.labels import Label
from hansel.errors import BadInputError


def read_labels(path: Path, on_problem: Callable[[str], None]) -> Iterator[Label]:
    """The labels in a JSON Lines file. A bad line costs only itself."""
    try:
        with path.open("rb") as lines:
            for number, line in enumerate(lines, start=1):
                try:
                    if line.strip():
                        yield _parse(line)
                except BadInputError as error:
                    on_problem(f"{path}, line {number}: {error}")
    except OSError as error:
        raise BadInputError(f"{path}: {error.strerror}") from None


def _parse(line: bytes) -> Label:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        raise BadInputError("not JSON; a file of labels has one object a line") from None
    if not isinstance(fields, dict):
        raise BadInputError("not a label; a file of labels has one object a line")
    if fields.get("verdict") == "unclear":
        fields["verdict"] = None
    try:
        return Label.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        raise BadInputError(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}") from None
