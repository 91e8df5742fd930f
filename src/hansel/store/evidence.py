"""The snippets of every current report, for search across runs. A trigger drops them when their report is replaced."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from pydantic import TypeAdapter
from pydantic_core import to_json
from sqlalchemy import text

from hansel.contracts.queries import EvidenceFilter, EvidenceItem
from hansel.contracts.report import Report
from hansel.contracts.resources import Listing
from hansel.contracts.snapshot import Snapshot
from hansel.sites import site_of
from hansel.store.direct import Direct
from hansel.store.ordering import read_cursor, write_cursor
from hansel.store.runs import TEXT_LENGTH
from hansel.store.seeking import Search, seek
from hansel.store.terms import evidence_terms, url_key
from hansel.store.transaction import Transaction

_KEY = ("started_at", "run_id", "countdown")
_CURSOR = TypeAdapter(tuple[datetime, UUID, int])

_GIVEN = "countdown, page, url, url_key, site, title, snippet_id, kind, text"
_ADD = Direct(f"""
    INSERT INTO evidence (run_id, project, started_at, verdict, agent, {_GIVEN})
    SELECT id, runs.project, runs.started_at, runs.verdict, runs.agent, {_GIVEN}
    FROM runs, json_populate_recordset(NULL::evidence, CAST(CAST(:snippets AS text) AS json)) WHERE id = :run_id
""")
_MARK = text("""
    UPDATE evidence SET
        drift = coalesce(drifts ->> snippet_id, 'unchecked'), text_today = changes ->> snippet_id
    FROM CAST(CAST(:drifts AS text) AS jsonb) drifts, CAST(CAST(:changes AS text) AS jsonb) changes
    WHERE run_id = :run_id
""")
_GET = text("""
    SELECT run_id, page, url, site, title, snippet_id, kind, text, drift, text_today,
        evidence.verdict, evidence.agent, evidence.started_at, task, answer
    FROM unnest(CAST(:run_ids AS uuid[]), CAST(:countdowns AS int[])) WITH ORDINALITY wanted (run_id, countdown, place)
    JOIN evidence USING (run_id, countdown) JOIN runs ON id = run_id ORDER BY place
""")


async def add_evidence(tx: Transaction, run_id: UUID, report: Report) -> None:
    """For a report that has just become the run's current one."""
    urls = {page.index: page.url for page in report.pages}
    rows: list[dict[str, object]] = []
    for page in report.evidence:
        url = urls.get(page.page)
        place = {"url": url[:TEXT_LENGTH], "url_key": url_key(url), "site": site_of(url)} if url else {}
        snippets = [{"snippet_id": each.id, "kind": each.kind, "text": each.text} for each in page.snippets]
        for snippet in snippets or [{}]:
            rows.append({"countdown": -len(rows), "page": page.page, "title": page.title, **place, **snippet})
    if rows:
        await tx.run(_ADD, run_id=run_id, snippets=to_json(rows).decode())


async def mark_drift(tx: Transaction, run_id: UUID, snapshots: Sequence[Snapshot]) -> None:
    """Records what a replay of the run's current report found."""
    drifts = {snippet: drift for snapshot in snapshots for snippet, drift in snapshot.snippets.items()}
    changes = {snippet: today for snapshot in snapshots for snippet, today in snapshot.changes.items()}
    found = {"drifts": to_json(drifts).decode(), "changes": to_json(changes).decode()}
    await tx.db.execute(_MARK, {"run_id": run_id, **found})


async def search_evidence(
    tx: Transaction, project: str, filters: EvidenceFilter, limit: int = 50, cursor: str | None = None
) -> Listing[EvidenceItem]:
    """The newest runs first, and each run's snippets in the order of its report."""
    search = Search("evidence", _KEY, evidence_terms(filters)).within(project, filters.since, filters.until)
    keys = await seek(tx, search, limit + 1, read_cursor(cursor, _CURSOR))
    shown = keys[:limit]
    wanted = {"run_ids": [key[1] for key in shown], "countdowns": [key[2] for key in shown]}
    return Listing(
        items=[EvidenceItem.model_validate(dict(row)) for row in await tx.all(_GET, wanted)] if shown else [],
        next_cursor=write_cursor(shown[-1]) if len(keys) > limit else None,
    )
