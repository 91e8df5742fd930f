"""Pages of a list, by key and not by offset, so that they stay stable and fast while rows come and go."""

import base64
from datetime import datetime
from typing import Any, TypeVar
from uuid import UUID

from pydantic import TypeAdapter
from pydantic_core import to_json
from sqlalchemy import ColumnElement, Select, tuple_

from hansel.errors import BadInputError

KeyT = TypeVar("KeyT")
SelectT = TypeVar("SelectT", bound=Select[*tuple[Any, ...]])

Position = tuple[datetime, UUID]
"""The time and id of the last item that a caller has seen."""


def newest_first(
    query: SelectT, time: ColumnElement[Any], row_id: ColumnElement[Any], limit: int | None, after: Position | None
) -> SelectT:
    rest = query.where(tuple_(time, row_id) < after) if after else query
    return rest.order_by(time.desc(), row_id.desc()).limit(limit)


def write_cursor(key: object) -> str:
    return base64.urlsafe_b64encode(to_json(key)).decode().rstrip("=")


def read_cursor(cursor: str | None, key: TypeAdapter[KeyT]) -> KeyT | None:
    if not cursor:
        return None
    try:
        return key.validate_json(base64.urlsafe_b64decode(cursor + "=="))
    except ValueError:
        raise BadInputError("This cursor is not from this list. Pass a `next_cursor` as it came.") from None
