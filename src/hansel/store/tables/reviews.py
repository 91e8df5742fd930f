"""The tables of the review app: decisions, leases and sign-ins."""

from sqlalchemy import Column, DateTime, Index, Integer, Table, Text, Uuid, literal_column
from sqlalchemy.dialects.postgresql import ARRAY

from hansel.store.tables.columns import metadata, owner_column, project_column, time_column
from hansel.store.tables.pipeline import runs

reviews = Table(
    "reviews",
    metadata,
    Column("id", Uuid, primary_key=True),
    project_column(),
    owner_column("run_id", "runs"),
    Column("decision", Text, nullable=False),
    Column("reviewer", Text, nullable=False),
    Column("key_name", Text, nullable=False),
    Column("holder", Text, nullable=False),  # As in a lease.
    Column("verdict", Text),
    Column("correct_verdict", Text),
    Column("correct_answer", Text),
    Column("note", Text),
    Column("evidence_pages", ARRAY(Integer)),
    time_column("created_at"),
    Index("reviews_run", "run_id"),
    Index("reviews_newest", "project", "created_at", "id"),
)

review_leases = Table(
    "review_leases",
    metadata,
    owner_column("run_id", "runs", primary_key=True),
    project_column(),
    Column("holder", Text, nullable=False),  # One sign-in, or one key and reviewer's name.
    Column("expires_at", DateTime(timezone=True), nullable=False),
)

web_sessions = Table(
    "web_sessions",
    metadata,
    Column("sha256", Text, primary_key=True),
    project_column(),
    owner_column("key_id", "api_keys"),
    Column("reviewer", Text),
    Column("expires_at", DateTime(timezone=True), nullable=False),
)

# Literals, because a prepared statement with parameters in their place could not use the partial index.
AWAITS_REVIEW = (runs.c.review_state == literal_column("'unreviewed'")) & (runs.c.status == literal_column("'audited'"))

Index("runs_review_queue", runs.c.project, runs.c.risk.desc(), runs.c.created_at, postgresql_where=AWAITS_REVIEW)
Index("runs_lot", runs.c.project, runs.c.lot)
