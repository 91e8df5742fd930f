"""Finds the next page of matching rows in a time that hardly depends on the table's size.

An ordered index is quick when matches are common, and the inverted index when they are rare. The planner has to guess
which holds, and a wrong guess reads the whole table. So we find out: walk the order for a bounded stretch, go on while
matches come often enough, and otherwise ask the inverted index for all of them.
"""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import text

from hansel.store.terms import Terms
from hansel.store.transaction import Transaction

Key = tuple[Any, ...]

FIRST_STRETCH = 2000
_GROWTH = 4


@dataclass
class Search:
    table: str
    key: tuple[str, ...]
    """The columns of an index, after `project`. They are unique together."""
    terms: Terms | None
    descending: bool = True
    bounds: list[str] = field(default_factory=list)
    """Conditions that the ordered index can check by itself."""
    checks: list[str] = field(default_factory=list)
    """Conditions that need the row. `terms` must rule out nearly all that they do."""
    parameters: dict[str, object] = field(default_factory=dict)

    def within(self, project: str, since: datetime | None, until: datetime | None) -> "Search":
        self.require(self.bounds, "project = :project", project=project)
        self.require(self.bounds, "started_at >= :since", since=since)
        self.require(self.bounds, "started_at < :until", until=until)
        return self

    def require(self, conditions: list[str], condition: str, **given: object) -> None:
        """Adds `condition`, unless its value is None."""
        if None not in given.values():
            conditions.append(condition)
            self.parameters |= given


async def seek(tx: Transaction, search: Search, wanted: int, after: Key | None) -> list[Key]:
    """The keys of the first `wanted` matches past `after`."""
    columns = ", ".join(search.key)
    order = ", ".join(f"{column} DESC" if search.descending else column for column in search.key)
    past = f"({columns}) {'<' if search.descending else '>'} ({', '.join(f':past_{name}' for name in search.key)})"
    found: list[Key] = []

    async def ask(query: str, **given: object) -> list[Key]:
        position = {f"past_{name}": value for name, value in zip(search.key, after or (), strict=False)}
        terms = search.terms.parameters if search.terms else {}
        # With its limit as a parameter, a statement's generic plan looks costly, and Postgres plans for the values.
        parameters = {**search.parameters, **terms, **position, "wanted": wanted - len(found), **given}
        return [tuple(row) for row in await tx.db.execute(text(query), parameters)]

    stretch = max(FIRST_STRETCH, 2 * wanted)
    while True:
        bounds = " AND ".join([*search.bounds, past] if after else search.bounds)
        in_order = f"FROM {search.table} WHERE {bounds} ORDER BY {order}"
        if search.terms is None:
            return await ask(f"SELECT {columns} {in_order} LIMIT :wanted")
        matches = " AND ".join([search.terms.condition, *search.checks])
        walk = f"SELECT {columns} FROM (SELECT * {in_order} LIMIT :stretch) rows WHERE {matches} ORDER BY {order}"
        met = await ask(f"{walk} LIMIT :wanted", stretch=stretch)
        found += met
        if len(found) == wanted:
            return found
        last = await ask(f"SELECT {columns} {in_order} OFFSET :stretch LIMIT 1", stretch=stretch - 1)
        if not last:
            return found
        # A row that was added meanwhile can push the stretch's end back before a match.
        after = (min if search.descending else max)([*last, *met[-1:]])
        if len(met) * _GROWTH * 2 < wanted - len(found):
            break
        stretch *= _GROWTH
    # OFFSET 0 keeps the other conditions out of the subquery, so that only the inverted index can serve it.
    matching = f"SELECT * FROM {search.table} WHERE {search.terms.condition} OFFSET 0"
    rest = " AND ".join([*search.bounds, past, *search.checks])
    return found + await ask(f"SELECT {columns} FROM ({matching}) rows WHERE {rest} ORDER BY {order} LIMIT :wanted")
