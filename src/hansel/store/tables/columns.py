"""The metadata, and the columns that many tables share."""

from datetime import datetime
from uuid import UUID

from sqlalchemy import Column, DateTime, ForeignKey, MetaData, Text, Uuid, func

metadata = MetaData()


def project_column(*, primary_key: bool = False) -> Column[str]:
    # No foreign key: every insert would take a shared lock on the same row.
    return Column("project", Text, nullable=False, primary_key=primary_key)


def owner_column(name: str, table: str, *, primary_key: bool = False, nullable: bool = False) -> Column[UUID]:
    """Points at the row with which this one is erased."""
    return Column(name, Uuid, ForeignKey(f"{table}.id", ondelete="CASCADE"), primary_key=primary_key, nullable=nullable)


def time_column(name: str) -> Column[datetime]:
    """A time that is now unless given."""
    return Column(name, DateTime(timezone=True), nullable=False, server_default=func.now())
