"""Pages of a list, by key and not by offset, so that they stay stable and fast."""

from datetime import datetime
from typing import Any, TypeVar
from uuid import UUID

from sqlalchemy import ColumnElement, Select, tuple_

SelectT = TypeVar("SelectT", bound=Select[*tuple[Any, ...]])

Position = tuple[datetime, UUID]
"""The time and id of the last item that a caller has seen."""


def newest_first(
    query: SelectT, time: ColumnElement[Any], row_id: ColumnElement[Any], limit: int | None, after: Position | None
) -> SelectT:
    rest = query.where(tuple_(time, row_id) < after) if after else query
    return rest.order_by(time.desc(), row_id.desc()).limit(limit)
