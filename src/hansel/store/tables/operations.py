"""The tables behind rate limits, webhooks and traces."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    ForeignKeyConstraint,
    Index,
    LargeBinary,
    Table,
    Text,
    Uuid,
    text,
)
from sqlalchemy.dialects.postgresql import ARRAY

from hansel.store.tables.columns import metadata, owner_column, project_column, time_column

rate_limits = Table(
    "rate_limits",
    metadata,
    Column("key_id", Uuid, primary_key=True),
    project_column(),
    time_column("paid_until"),  # When the key's requests so far would end, if spread out at the permitted rate.
    prefixes=["UNLOGGED"],  # Written on every request, and harmless to lose.
)

webhooks = Table(
    "webhooks",
    metadata,
    Column("id", Uuid, primary_key=True),
    project_column(),
    Column("url", Text, nullable=False),
    Column("events", ARRAY(Text), nullable=False),
    Column("secret", Text, nullable=False),
    time_column("created_at"),
)

deliveries = Table(
    "deliveries",
    metadata,
    Column("id", Uuid, primary_key=True),  # Also the id of its job, which says how far it has come.
    project_column(),
    owner_column("webhook_id", "webhooks"),
    owner_column("run_id", "runs"),
    Column("event", Text, nullable=False),
    Column("body", Text, nullable=False),
    time_column("created_at"),
    Index("deliveries_webhook", "webhook_id", "created_at"),
    Index("deliveries_run", "run_id"),
)

traces = Table(
    "traces",
    metadata,
    project_column(primary_key=True),
    Column("id", Text, primary_key=True),
    Column("has_root", Boolean, nullable=False, server_default="false"),
    Column("size", BigInteger, nullable=False, server_default="0"),  # Of the spans that are kept, uncompressed.
    Column("due_at", DateTime(timezone=True)),  # When to assemble it; null if no span has come since the last time.
    time_column("last_span_at"),
    Column("part", BigInteger, nullable=False, server_default="0"),  # How often its window has closed.
    Column("upload_id", Uuid),  # Its latest assembly, with which it is erased.
    Index("traces_due", "due_at", postgresql_where=text("due_at IS NOT NULL")),
    Index("traces_open", "last_span_at", postgresql_where=text("size > 0")),
    Index("traces_upload", "upload_id", postgresql_where=text("upload_id IS NOT NULL")),
)

spans = Table(
    "spans",
    metadata,
    project_column(primary_key=True),
    Column("trace_id", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("data", LargeBinary),  # Unmasked, so null once the window has closed. The id still tells a repeat.
    ForeignKeyConstraint(["project", "trace_id"], ["traces.project", "traces.id"], ondelete="CASCADE"),
)
