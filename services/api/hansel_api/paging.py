"""What every list route takes and gives: `limit`, `cursor` and a page."""

from collections.abc import Callable, Sequence
from typing import Annotated, TypeVar

from fastapi import Query
from pydantic import TypeAdapter

from hansel.contracts.resources import Listing
from hansel.store.ordering import Position, read_cursor, write_cursor

__all__ = ["DEFAULT_LIMIT", "NEWEST_FIRST", "Cursor", "Limit", "page_of", "read_cursor"]

ItemT = TypeVar("ItemT")

DEFAULT_LIMIT = 50
NEWEST_FIRST: TypeAdapter[Position] = TypeAdapter(Position)

Limit = Annotated[int, Query(ge=1, le=1000, description="The most items on a page.")]
Cursor = Annotated[str | None, Query(description="The `next_cursor` of the page before.")]


def page_of(items: Sequence[ItemT], limit: int, key: Callable[[ItemT], object]) -> Listing[ItemT]:
    """`items` holds one more than `limit` if there is a further page."""
    cursor = write_cursor(key(items[limit - 1])) if len(items) > limit else None
    return Listing(items=list(items[:limit]), next_cursor=cursor)
