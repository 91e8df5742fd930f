"""Reads JSON whose shape is not promised: a value of the wrong type counts as missing."""

import ast
import json
import math
import warnings
from datetime import UTC, datetime
from typing import Any

Object = dict[str, Any]

_MOST_EMBEDDED_VALUES = 1_000_000
_LONGEST_PYTHON = 200_000


def as_object(value: object) -> Object:
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def objects(value: object) -> list[Object]:
    """The objects in a list."""
    return [item for item in as_list(value) if isinstance(item, dict)]


def dig(value: Any, *path: str | int) -> Any:
    """What lies at `path`, or None."""
    for key in path:
        if isinstance(key, str):
            value = as_object(value).get(key)
        else:
            value = value[key] if isinstance(value, list) and -len(value) <= key < len(value) else None
    return value


def first(source: object, *keys: str) -> Any:
    """The first of `keys` that has a value."""
    found = as_object(source)
    return next((found[key] for key in keys if found.get(key) not in (None, "", [], {})), None)


def as_text(value: object) -> str | None:
    """A string as it is, and anything else as JSON. Blank strings and NaN are missing."""
    if isinstance(value, str):
        return value if value and not value.isspace() else None
    if value is None or (isinstance(value, float) and not math.isfinite(value)):
        return None
    return json.dumps(value, ensure_ascii=False, default=str, skipkeys=True)


def text_at(source: object, *keys: str) -> str | None:
    """The first of `keys` that has a value, as text."""
    return as_text(first(source, *keys))


def joined(*parts: str | None, separator: str = "\n") -> str | None:
    return separator.join(part for part in parts if part) or None


def decoded(value: Any) -> Any:
    """What a string holds as JSON or as a Python literal, however often it was encoded; else the value itself."""
    while isinstance(value, str) and value.lstrip()[:1] in ("{", "[", '"') and value.count(",") < _MOST_EMBEDDED_VALUES:
        try:
            value = json.loads(value, strict=False)
        except (ValueError, RecursionError):
            match parse_python(value.strip()):
                case ast.Module(body=[ast.Expr(value=ast.Dict() | ast.List() as container)]):
                    return literal(container) or value
            break
    return value


def parse_python(code: str) -> ast.Module | None:
    """The syntax tree of `code`, which is never run."""
    if len(code) > _LONGEST_PYTHON:
        return None
    warnings.filterwarnings("ignore", module="<log>")  # A bad escape in an agent's code is not ours to report.
    try:
        return ast.parse(code, "<log>")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def literal(node: ast.expr) -> Any:
    """The value of a literal, in JSON's types; None for any other expression."""
    try:
        return json.loads(json.dumps(ast.literal_eval(node), default=str))
    except (ValueError, TypeError, RecursionError):
        return None


def moment(value: object) -> datetime | None:
    """A time given in ISO 8601, or in seconds, milliseconds, microseconds or nanoseconds since 1970."""
    try:
        if isinstance(value, str) and not value.isdigit():
            time = datetime.fromisoformat(value)
            return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
        if isinstance(value, str | int | float):
            stamp = float(value)
            seconds = next((stamp / unit for unit in (1, 1e3, 1e6, 1e9) if 1e8 < stamp / unit < 1e10), None)
            return datetime.fromtimestamp(seconds, UTC) if seconds else None
    except (ValueError, OverflowError):
        pass
    return None
