"""Reports. They are never changed; a run points at its current one."""

from uuid import UUID

from sqlalchemy import select

from hansel.contracts.report import Report
from hansel.contracts.resources import ReportEntry
from hansel.errors import NotFoundError
from hansel.store.direct import Direct
from hansel.store.evidence import add_evidence
from hansel.store.ordering import Position, newest_first
from hansel.store.replays import latest_replay
from hansel.store.runs import get_run
from hansel.store.tables.pipeline import reports
from hansel.store.transaction import Transaction

# One statement, since a round trip costs the extractor more than either write.
_ADD = Direct("""
    WITH made_current AS (
        UPDATE runs SET
            report_id = :id, verdict = :verdict, risk = :risk, findings = :findings, evidence_pages = :evidence_pages,
            status = 'audited', error = NULL, drifted = false, snapshot_statuses = NULL, audited_at = now(),
            input_tokens = input_tokens + CAST(:input_tokens AS int),
            output_tokens = output_tokens + CAST(:output_tokens AS int)
        WHERE id = :run_id
    )
    INSERT INTO reports (id, project, run_id, engine, engine_version, verdict, risk, input_tokens, output_tokens, body)
    VALUES (:id, :project, :run_id, :engine, :engine_version, :verdict, :risk, :input_tokens, :output_tokens, :body)
""")


async def add_report(tx: Transaction, project: str, run_id: UUID, report_id: UUID, report: Report) -> None:
    """Stores `report` as the run's current one."""
    spent = report.usage if report.usage and not report.usage.cached else None
    row = {
        "id": report_id,
        "project": project,
        "run_id": run_id,
        "engine": report.engine.name,
        "engine_version": report.engine.version,
        "verdict": report.verdict,
        "risk": report.risk,
        "input_tokens": spent.input_tokens if spent else 0,
        "output_tokens": spent.output_tokens if spent else 0,
        "body": report.model_dump_json(),
        "findings": sorted({finding.kind for finding in report.findings}),
        "evidence_pages": len(report.evidence),
    }
    await tx.run(_ADD, **row)
    await add_evidence(tx, run_id, report)


async def get_report(tx: Transaction, project: str, run_id: UUID, report_id: UUID | None = None) -> Report:
    """The run's current report, or an earlier one, with what its latest replay found."""
    if report_id is None:
        run = await get_run(tx, project, run_id)
        if run.report_id is None:
            why = f"Its audit failed: {run.error}" if run.status == "failed" else "It is still queued."
            raise NotFoundError(f"Run {run_id} has no report yet. {why}")
        report_id = run.report_id
    body = await tx.db.scalar(
        select(reports.c.body).where(
            reports.c.project == project, reports.c.run_id == run_id, reports.c.id == report_id
        )
    )
    if body is None:
        raise NotFoundError(f"Run {run_id} has no report with the id {report_id}.")
    report = Report.model_validate_json(body)
    if replay := await latest_replay(tx, report_id):
        report.snapshots, report.later_evidence = replay.snapshots, replay.later_evidence
    return report


async def list_reports(
    tx: Transaction, project: str, run_id: UUID, limit: int | None = None, after: Position | None = None
) -> list[ReportEntry]:
    """The reports that the run has had, newest first."""
    entries = select(*(reports.c[name] for name in ReportEntry.model_fields))
    of_run = entries.where(reports.c.project == project, reports.c.run_id == run_id)
    rows = await tx.all(newest_first(of_run, reports.c.created_at, reports.c.id, limit, after))
    return [ReportEntry.model_validate(row) for row in rows]
