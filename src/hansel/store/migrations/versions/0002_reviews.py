"""Reviews, the review queue and sign-ins."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_index("runs_lot", "runs", ["project", "lot"])
    op.create_index(
        "runs_review_queue",
        "runs",
        ["project", sa.text("risk DESC"), "created_at"],
        postgresql_where=sa.text("review_state = 'unreviewed' AND status = 'audited'"),
    )
    op.create_table(
        "reviews",
        sa.Column("id", sa.Uuid(), primary_key=True),
        sa.Column("project", sa.Text(), nullable=False),
        sa.Column("run_id", sa.Uuid(), sa.ForeignKey("runs.id", ondelete="CASCADE"), nullable=False),
        sa.Column("decision", sa.Text(), nullable=False),
        sa.Column("reviewer", sa.Text(), nullable=False),
        sa.Column("key_name", sa.Text(), nullable=False),
        sa.Column("holder", sa.Text(), nullable=False),
        sa.Column("verdict", sa.Text()),
        sa.Column("correct_verdict", sa.Text()),
        sa.Column("correct_answer", sa.Text()),
        sa.Column("note", sa.Text()),
        sa.Column("evidence_pages", postgresql.ARRAY(sa.Integer())),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
    )
    op.create_index("reviews_run", "reviews", ["run_id"])
    op.create_index("reviews_newest", "reviews", ["project", "created_at", "id"])
    op.create_table(
        "review_leases",
        sa.Column("run_id", sa.Uuid(), sa.ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("project", sa.Text(), nullable=False),
        sa.Column("holder", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "web_sessions",
        sa.Column("sha256", sa.Text(), primary_key=True),
        sa.Column("project", sa.Text(), nullable=False),
        sa.Column("key_id", sa.Uuid(), sa.ForeignKey("api_keys.id", ondelete="CASCADE"), nullable=False),
        sa.Column("reviewer", sa.Text()),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
    )
