"""Finds the next page of matching rows in a time that hardly depends on the table's size.

An ordered index is quick when matches are common, and the inverted index when they are rare. The planner has to guess
which holds, and a wrong guess reads the whole table. So one statement tries three ways, each only if it has to:

1. Walk the order for a bounded stretch. That fills the page if matches are common.
2. Take every match from the inverted index, if there are few. That index finds them all before it gives the first, so
   this is not tried when the table's statistics say that each term is in many rows.
3. Otherwise ask that index for one slice of the order at a time, such as a day, until the page is full.
"""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import text

from hansel.store.terms import RISK_BANDS, Terms
from hansel.store.transaction import Transaction

Key = tuple[Any, ...]

STRETCH = 1000
FEW = 100
MANY = 2000


@dataclass
class Search:
    table: str
    key: tuple[str, ...]
    """The columns of an index, after `project`. They are unique together, and start with `started_at` or `risk`."""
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
    position = {f"past_{name}": value for name, value in zip(search.key, after or (), strict=False)}
    past = f"({', '.join(search.key)}) {'<' if search.descending else '>'} (:{', :'.join(position)})"
    query = _statement(search, " AND ".join([*search.bounds, past] if after else search.bounds))
    # With its limits as parameters, a statement's generic plan looks costly, and Postgres plans for the values.
    limits = {"wanted": wanted, "stretch": STRETCH + wanted, "few": FEW, "many": MANY}
    terms = search.terms.parameters if search.terms else {}
    return [tuple(row) for row in await tx.db.execute(text(query), search.parameters | terms | position | limits)]


def _statement(search: Search, bounds: str) -> str:
    key = ", ".join(search.key)
    in_order = "ORDER BY " + ", ".join(f"{column} DESC" if search.descending else column for column in search.key)
    page = f"{in_order} LIMIT :wanted"
    ahead = f"FROM {search.table} WHERE {bounds} {in_order}"
    if search.terms is None:
        return f"SELECT {key} {ahead} LIMIT :wanted"
    matches, checks = search.terms.met_by("terms"), " AND ".join(search.checks) or "true"
    # MATERIALIZED and OFFSET 0 hide the limits and bounds, which could tempt the planner away from the inverted index.
    return f"""
        WITH RECURSIVE
        walked AS (SELECT {key} FROM (SELECT * {ahead} LIMIT :stretch) rows WHERE {matches} AND {checks} {page}),
        matching AS MATERIALIZED (SELECT {key}, {bounds} AND {checks} AS fits FROM {search.table} WHERE {matches}),
        few AS (SELECT * FROM matching LIMIT :few),
        {_slices(search, bounds, in_order)},
        sliced AS (
            SELECT found.* FROM slices, LATERAL (
                SELECT {key} FROM (SELECT * FROM {search.table} WHERE {matches} AND terms @@ slice OFFSET 0) rows
                WHERE {bounds} AND {checks} {page}
            ) found LIMIT :wanted
        ),
        way AS (
            SELECT CASE
                WHEN (SELECT count(*) FROM walked) = :wanted THEN 1
                WHEN (SELECT true {ahead} OFFSET :stretch LIMIT 1) IS NULL THEN 1
                WHEN (SELECT {search.terms.met_by("common")} FROM common_terms('{search.table}', :many) common) THEN 3
                WHEN (SELECT count(*) FROM few) < :few THEN 2
                ELSE 3
            END
        )
        SELECT * FROM walked WHERE (TABLE way) = 1
        UNION ALL SELECT {key} FROM few WHERE (TABLE way) = 2 AND fits
        UNION ALL SELECT * FROM sliced WHERE (TABLE way) = 3
        {page}"""


def _slices(search: Search, bounds: str, in_order: str) -> str:
    """Defines `slices`: in order, the facet of each band of risk, or of each day that has rows."""
    first = f"SELECT {search.key[0]} FROM {search.table} WHERE {bounds}"
    if search.key[0] == "risk":
        bands = f"generate_series(greatest(floor(({first} {in_order} LIMIT 1) * {RISK_BANDS})::int, -1), -1, -1)"
        return f"slices AS (SELECT quote_literal('risk ' || band)::tsquery AS slice FROM {bands} band)"
    midnight = "date_trunc('day', days.time, 'UTC')"
    further = f"started_at < {midnight}" if search.descending else f"started_at >= {midnight} + interval '24 hours'"
    return f"""
        days AS (
            SELECT ({first} {in_order} LIMIT 1) AS time
            UNION ALL SELECT ({first} AND {further} {in_order} LIMIT 1) FROM days WHERE time IS NOT NULL
        ),
        slices AS (SELECT quote_literal(day_facet(time))::tsquery AS slice FROM days WHERE time IS NOT NULL)"""
