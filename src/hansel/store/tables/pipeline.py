"""The tables that carry a log from upload to report and replay."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Double,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    Uuid,
    text,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from hansel.store.tables.columns import metadata, owner_column, project_column, time_column

projects = Table("projects", metadata, Column("id", Text, primary_key=True), time_column("created_at"))

api_keys = Table(
    "api_keys",
    metadata,
    Column("id", Uuid, primary_key=True),
    project_column(),
    Column("name", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("sha256", Text, nullable=False, unique=True),
    Column("from_setting", Boolean, nullable=False, server_default="false"),
    time_column("created_at"),
    Column("revoked_at", DateTime(timezone=True)),
    ForeignKeyConstraint(["project"], ["projects.id"]),
)

blobs = Table(
    "blobs",
    metadata,
    project_column(primary_key=True),
    Column("sha256", Text, primary_key=True),
    Column("size", BigInteger, nullable=False),
    Column("data", LargeBinary),  # Null where the bytes are in an object store.
    Column("released", Boolean, nullable=False, server_default="false"),  # Its object waits to be deleted.
    Index("blobs_released", "project", "sha256", postgresql_where=text("released")),
)

blob_refs = Table(
    "blob_refs",
    metadata,
    Column("owner", Uuid, primary_key=True),  # A run or an upload.
    Column("sha256", Text, primary_key=True),
    project_column(),
    ForeignKeyConstraint(["project", "sha256"], ["blobs.project", "blobs.sha256"]),
    Index("blob_refs_blob", "project", "sha256"),
)

uploads = Table(
    "uploads",
    metadata,
    Column("id", Uuid, primary_key=True),
    project_column(),
    Column("status", Text, nullable=False, server_default="queued"),
    Column("name", Text, nullable=False),
    # These two are unmasked, and become null once the whole upload is normalized.
    Column("chunks", ARRAY(Text)),
    Column("options", JSONB(none_as_null=True)),
    Column("errors", ARRAY(Text), nullable=False, server_default="{}"),
    Column("warnings", ARRAY(Text), nullable=False, server_default="{}"),
    # Some of what it held has been erased or has expired, so the same bytes are taken in anew.
    Column("spent", Boolean, nullable=False, server_default="false"),
    time_column("created_at"),
    Index("uploads_raw", "created_at", postgresql_where=text("chunks IS NOT NULL")),
    Index("uploads_spent", "created_at", postgresql_where=text("spent")),
)

runs = Table(
    "runs",
    metadata,
    Column("id", Uuid, primary_key=True),
    project_column(),
    Column("external_id", Text),
    Column("status", Text, nullable=False, server_default="queued"),
    Column("error", Text),
    Column("task", Text),
    Column("answer", Text),
    Column("agent", Text),
    Column("agent_version", Text),
    Column("model", Text),
    Column("labels", JSONB, nullable=False, server_default="{}"),
    Column("sites", ARRAY(Text), nullable=False, server_default="{}"),
    Column("steps", Integer, nullable=False),
    Column("pages", Integer, nullable=False),
    Column("report_id", Uuid),
    Column("verdict", Text),
    Column("risk", Double),
    Column("findings", ARRAY(Text), nullable=False, server_default="{}"),
    Column("evidence_pages", Integer),
    Column("drifted", Boolean, nullable=False, server_default="false"),
    Column("review_state", Text, nullable=False, server_default="unreviewed"),
    # The random sample is a prefix of the runs in the order of their lots.
    Column("lot", Double, nullable=False, server_default=text("random()")),
    Column("sampled", Boolean, nullable=False, server_default="false"),
    Column("hold", Boolean, nullable=False, server_default="false"),
    time_column("started_at"),
    time_column("created_at"),
    Column("audited_at", DateTime(timezone=True)),
)

upload_runs = Table(
    "upload_runs",
    metadata,
    owner_column("upload_id", "uploads", primary_key=True),
    owner_column("run_id", "runs", primary_key=True),
    project_column(),
    Column("position", Integer, nullable=False),
    Index("upload_runs_run", "run_id"),
)

trajectories = Table(
    "trajectories",
    metadata,
    owner_column("run_id", "runs", primary_key=True),
    project_column(),
    Column("sha256", Text, nullable=False),
    Column("head", Text, nullable=False),  # The trajectory's JSON, less its steps.
    Column("parts", ARRAY(Text), nullable=False),  # Blobs, each a JSON array of steps.
    Column("part_starts", ARRAY(Integer), nullable=False),  # The index of each part's first step.
)

reports = Table(
    "reports",
    metadata,
    Column("id", Uuid, primary_key=True),
    project_column(),
    owner_column("run_id", "runs"),
    Column("engine", Text, nullable=False),
    Column("engine_version", Text, nullable=False),
    Column("verdict", Text, nullable=False),
    Column("risk", Double, nullable=False),
    Column("input_tokens", Integer, nullable=False, server_default="0"),
    Column("output_tokens", Integer, nullable=False, server_default="0"),
    Column("body", Text, nullable=False),
    time_column("created_at"),
    Index("reports_run", "run_id"),
)

replays = Table(
    "replays",
    metadata,
    Column("id", Uuid, primary_key=True),
    project_column(),
    owner_column("run_id", "runs"),
    owner_column("report_id", "reports"),
    Column("status", Text, nullable=False, server_default="queued"),
    Column("error", Text),
    Column("snapshots", JSONB, nullable=False, server_default="[]"),
    Column("texts", JSONB, nullable=False, server_default="{}"),  # Page index to the blob of today's text.
    Column("later_evidence", JSONB, nullable=False, server_default="[]"),
    time_column("created_at"),
    Column("finished_at", DateTime(timezone=True)),
    Index("replays_run", "run_id"),
    Index("replays_report", "report_id"),
)

model_replies = Table(
    "model_replies",
    metadata,
    project_column(primary_key=True),
    Column("key", Text, primary_key=True),
    owner_column("run_id", "runs"),
    Column("body", LargeBinary, nullable=False),
    Index("model_replies_run", "run_id"),
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", Uuid, primary_key=True),  # The id of its message.
    project_column(),
    Column("stage", Text),  # Null for an event that only has to be published.
    Column("message", Text, nullable=False),
    owner_column("upload_id", "uploads", nullable=True),
    owner_column("run_id", "runs", nullable=True),
    Column("attempts", Integer, nullable=False, server_default="0"),
    Column("error", Text),
    time_column("created_at"),
    Column("busy_until", DateTime(timezone=True)),  # Held by a worker, or waiting for its next try.
    Column("swept_at", DateTime(timezone=True)),
    Column("failed_at", DateTime(timezone=True)),
    Index("jobs_waiting", "created_at", postgresql_where=text("failed_at IS NULL")),
    Index("jobs_failed", "project", "failed_at", postgresql_where=text("failed_at IS NOT NULL")),
    Index("jobs_upload", "upload_id", postgresql_where=text("upload_id IS NOT NULL")),
    Index("jobs_run", "run_id", postgresql_where=text("run_id IS NOT NULL")),
)

workers = Table(
    "workers",
    metadata,
    Column("name", Text, primary_key=True),
    Column("service", Text, primary_key=True),
    time_column("started_at"),
    time_column("seen_at"),
)
