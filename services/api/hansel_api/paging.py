"""Cursors: the sort key of a page's last item, so that pages stay stable while rows come and go."""

import base64
from collections.abc import Callable, Sequence
from typing import Annotated, TypeVar

from fastapi import Query
from pydantic import TypeAdapter
from pydantic_core import to_json

from hansel.contracts.resources import Listing
from hansel.errors import BadInputError
from hansel.store.ordering import Position

ItemT = TypeVar("ItemT")
KeyT = TypeVar("KeyT")

DEFAULT_LIMIT = 50
NEWEST_FIRST: TypeAdapter[Position] = TypeAdapter(Position)

Limit = Annotated[int, Query(ge=1, le=1000, description="The most items on a page.")]
Cursor = Annotated[str | None, Query(description="The `next_cursor` of the page before.")]


def read_cursor(cursor: str | None, key: TypeAdapter[KeyT]) -> KeyT | None:
    if not cursor:
        return None
    try:
        return key.validate_json(base64.urlsafe_b64decode(cursor + "=="))
    except ValueError:
        raise BadInputError("This cursor is not from this list. Pass a `next_cursor` as it came.") from None


def page_of(items: Sequence[ItemT], limit: int, key: Callable[[ItemT], object]) -> Listing[ItemT]:
    """`items` holds one more than `limit` if there is a further page."""
    more = len(items) > limit
    cursor = base64.urlsafe_b64encode(to_json(key(items[limit - 1]))).decode().rstrip("=") if more else None
    return Listing(items=list(items[:limit]), next_cursor=cursor)
