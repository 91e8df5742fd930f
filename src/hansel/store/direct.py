"""Statements that go straight to the driver, at a fifth of the CPU that a call through SQLAlchemy takes."""

from collections.abc import Mapping

from sqlalchemy import text
from sqlalchemy.dialects.postgresql.asyncpg import PGDialect_asyncpg


class Direct:
    """SQL with `:named` parameters, for `Transaction.run`. It is meant for the statements that every run goes through.

    Values reach asyncpg as they are, so JSON is given as text, and errors are asyncpg's own.
    """

    def __init__(self, sql: str) -> None:
        compiled = text(sql).compile(dialect=PGDialect_asyncpg(paramstyle="numeric_dollar"))  # type: ignore[no-untyped-call]
        self.sql = compiled.string
        self._names = compiled.positiontup or []

    def arguments(self, values: Mapping[str, object]) -> list[object]:
        return [values[name] for name in self._names]


def insert_into(table: str, *columns: str) -> str:
    """The SQL that adds a row, with a parameter of the same name for each column."""
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES (:{', :'.join(columns)})"
