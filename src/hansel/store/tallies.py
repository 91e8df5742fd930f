"""Running totals, so that statistics read a few rows a period however many runs there are.

A trigger appends each change of a run to `run_changes`, and one process at a time folds those into `tallies`. Readers
add the two together, so counts are right at once, and writers never wait for a shared row.
"""

from datetime import timedelta

from sqlalchemy import text

from hansel.store.measures import MEASURES, NAMES, SUMS, shares_of
from hansel.store.throughput import BIN, FORGET_OLD_AUDITS
from hansel.store.transaction import Transaction

HOURS_KEPT = timedelta(days=9)
"""Older runs are tallied only by the day and the month."""

VERSION_SEPARATOR = "\x1f"

VALUES = {
    "all": "SELECT 'all', '', true",
    "agent": "SELECT 'agent', coalesce(agent, ''), true",
    "version": "SELECT 'version', concat(agent, chr(31), agent_version), true",
    "model": "SELECT 'model', coalesce(model, ''), true",
    "site": "SELECT 'site', domain, domain = ANY(sites) FROM unnest(domains_of(sites, '')) domain",
    "label": "SELECT 'label:' || key, value, true FROM jsonb_each_text(labels)",
}
"""The rows (dimension, value, named) under which a run is counted."""

_RECENT = "started_at >= (SELECT now() - CAST(:kept AS interval))"
_TAKE_TURN = text("SELECT pg_try_advisory_xact_lock(hashtext('tallies')) FROM run_changes LIMIT 1")
_FOLD = text(f"""
    WITH changes AS (DELETE FROM run_changes RETURNING *),
    timed AS (
        INSERT INTO audit_times
        SELECT project, grain, date_trunc(grain, audited_at, 'UTC'), {BIN}, count(*)
        FROM changes, unnest(ARRAY['minute', 'hour']) grain WHERE audited_at IS NOT NULL GROUP BY 1, 2, 3, 4
        ON CONFLICT (project, grain, bucket, bin) DO UPDATE SET audits = audit_times.audits + excluded.audits
    ),
    finest AS (
        SELECT project, agent, dimension, value, {_RECENT} AS recent,
            date_bin(CASE WHEN {_RECENT} THEN interval '1 hour' ELSE '1 day' END, started_at, 'epoch') AS bucket, {SUMS}
        FROM ({shares_of("TABLE changes", " UNION ALL ".join(VALUES.values()))}) shares GROUP BY 1, 2, 3, 4, 5, 6
    )
    INSERT INTO tallies (project, scope, dimension, value, grain, bucket, {NAMES})
    SELECT project, scope, dimension, value, grain, date_trunc(grain, bucket, 'UTC'), {SUMS}
    FROM finest, unnest(ARRAY['', nullif(agent, '')]) scope, unnest(ARRAY['hour', 'day', 'month']) grain
    WHERE scope IS NOT NULL AND (recent OR grain <> 'hour')
    GROUP BY 1, 2, 3, 4, 5, 6
    ON CONFLICT (project, scope, dimension, value, grain, bucket)
    DO UPDATE SET {", ".join(f"{name} = tallies.{name} + excluded.{name}" for name in MEASURES)}
""")
# An erased run must leave none of its names behind, and the hours that are no longer updated would keep them.
_FORGET_EMPTY = text("DELETE FROM tallies WHERE runs = 0")
_FORGET_OLD_HOURS = text("DELETE FROM tallies WHERE grain = 'hour' AND bucket < now() - CAST(:kept AS interval)")


async def fold_changes(tx: Transaction) -> None:
    """Does nothing if there are none, or if another process is at it."""
    if await tx.db.scalar(_TAKE_TURN):
        await tx.db.execute(text("SET LOCAL jit = off"))
        for statement in (_FOLD, _FORGET_EMPTY, _FORGET_OLD_HOURS, FORGET_OLD_AUDITS):
            await tx.db.execute(statement, {"kept": HOURS_KEPT})
