"""The tables that answer questions across the fleet. Triggers on `runs` keep them in step with it.

The triggers, and the functions that compute `terms`, are in the migration of the same name.
"""

from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, DateTime, Double, FetchedValue, Index, Integer, Table, Text, text
from sqlalchemy.dialects.postgresql import ARRAY, JSONB, TSVECTOR

from hansel.store.measures import MEASURES, WIDE_MEASURES
from hansel.store.tables.columns import metadata, owner_column, project_column
from hansel.store.tables.pipeline import runs

__all__ = ["audit_times", "evidence", "run_changes", "run_index", "runs", "tallies"]

runs.append_column(Column("input_tokens", BigInteger, nullable=False, server_default="0"))
runs.append_column(Column("output_tokens", BigInteger, nullable=False, server_default="0"))
runs.append_column(Column("snapshot_statuses", ARRAY(Text)))  # Null until the current report is replayed.
Index("runs_age", runs.c.project, runs.c.created_at)
Index("runs_audited", runs.c.project, runs.c.audited_at)

# Every search reads the whole list of entries that wait to join a GIN index, so it is kept short.
_GIN: dict[str, Any] = {"postgresql_using": "gin", "postgresql_with": {"gin_pending_list_limit": 256}}

run_index = Table(
    "run_index",
    metadata,
    owner_column("run_id", "runs", primary_key=True),
    project_column(),
    Column("started_at", DateTime(timezone=True), nullable=False),
    Column("risk", Double, nullable=False),  # -1 without a report.
    Column("verdict", Text),
    Column("flagged", Boolean, nullable=False),
    Column("terms", TSVECTOR, nullable=False),
    Index("run_index_time", "project", "started_at", "run_id"),
    # The riskiest runs are all flagged, and of one verdict, so a walk by risk has to get past those cheaply.
    Index("run_index_risk", "project", "risk", "started_at", "run_id", "flagged"),
    Index("run_index_verdict", "project", "verdict", "risk", "started_at", "run_id"),
    Index("run_index_terms", "terms", **_GIN),
)

evidence = Table(
    "evidence",
    metadata,
    owner_column("run_id", "runs", primary_key=True),
    Column("countdown", Integer, primary_key=True),  # Falls through a report, so that one direction sorts a list.
    project_column(),
    Column("started_at", DateTime(timezone=True), nullable=False),
    Column("verdict", Text, nullable=False),
    Column("agent", Text),
    Column("page", Integer, nullable=False),
    Column("url", Text),
    Column("url_key", Text),
    Column("site", Text),
    Column("title", Text, nullable=False),
    Column("snippet_id", Text),
    Column("kind", Text),
    Column("text", Text),
    Column("drift", Text, nullable=False, server_default="unchecked"),
    Column("text_today", Text),
    Column("terms", TSVECTOR, FetchedValue(), nullable=False),
    Index("evidence_time", "project", "started_at", "run_id", "countdown"),
    Index("evidence_terms", "terms", **_GIN),
)

# A run as it was (-1) or as it became (+1). Writers only append here, so none ever waits for another.
run_changes = Table(
    "run_changes",
    metadata,
    Column("weight", Integer, nullable=False),
    project_column(),
    Column("started_at", DateTime(timezone=True), nullable=False),
    *(Column(name, Text) for name in ("agent", "agent_version", "model", "status", "verdict", "review_state")),
    Column("labels", JSONB),
    *(Column(name, ARRAY(Text)) for name in ("sites", "findings", "snapshot_statuses")),
    *(Column(name, Integer) for name in ("pages", "evidence_pages")),
    *(Column(name, BigInteger) for name in ("input_tokens", "output_tokens")),
    *(Column(name, Boolean) for name in ("drifted", "sampled")),
    Column("audited_at", DateTime(timezone=True)),  # Set if this change is a new report.
    Column("waited", Double),  # Seconds since the upload, if it is the first.
)

_BUCKET = ("project", "scope", "dimension", "grain", "bucket")

tallies = Table(
    "tallies",
    metadata,
    project_column(primary_key=True),
    Column("scope", Text(collation="C"), primary_key=True),  # One agent, or "" for all.
    Column("dimension", Text(collation="C"), primary_key=True),
    Column("value", Text(collation="C"), primary_key=True),
    Column("grain", Text(collation="C"), primary_key=True),
    Column("bucket", DateTime(timezone=True), primary_key=True),
    *(Column(name, BigInteger if name in WIDE_MEASURES else Integer, nullable=False) for name in MEASURES),
    Index("tallies_runs", *_BUCKET, "runs", postgresql_where=text("named > 0")),
    Index("tallies_unsupported", *_BUCKET, "unsupported", postgresql_where=text("named > 0 AND unsupported > 0")),
    Index("tallies_hours", "bucket", postgresql_where=text("grain = 'hour'")),
    Index("tallies_empty", "runs", postgresql_where=text("runs = 0")),
)

audit_times = Table(
    "audit_times",
    metadata,
    project_column(primary_key=True),
    Column("grain", Text, primary_key=True),
    Column("bucket", DateTime(timezone=True), primary_key=True),
    Column("bin", Integer, primary_key=True),
    Column("audits", Integer, nullable=False),
)
