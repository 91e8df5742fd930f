"""Files to take away."""

import asyncio
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query, Response

from hansel.contracts.snapshot import Capture, Snapshot
from hansel.store.blobs import get_blob
from hansel.store.reports import get_report
from hansel.store.trajectories import get_trajectory
from hansel.store.transaction import Transaction
from hansel_api.dependencies import BackendDep
from hansel_api.routes import bundles, exports, reviews
from hansel_api.standalone import AuditedRun, render_html
from hansel_api.web.access import Reader

router = APIRouter()


@router.get("/runs/{run_id}/report.html")
async def download_page(run_id: UUID, backend: BackendDep, visitor: Reader) -> Response:
    project = visitor.caller.project
    async with backend.read() as tx:
        report = await get_report(tx, project, run_id)
        captures = [await _capture(tx, project, snapshot) for snapshot in report.snapshots]
        run = AuditedRun(await get_trajectory(tx, project, run_id), report, captures)
    return _attachment(await asyncio.to_thread(render_html, [run]), f"report-{run_id}.html", "text/html")


@router.get("/runs/{run_id}/report.json")
async def download_report(run_id: UUID, backend: BackendDep, visitor: Reader) -> Response:
    async with backend.read() as tx:
        report = await get_report(tx, visitor.caller.project, run_id)
    return _attachment(report.model_dump_json(indent=2), f"report-{run_id}.json", "application/json")


@router.get("/runs/{run_id}/trajectory.json")
async def download_trajectory(run_id: UUID, backend: BackendDep, visitor: Reader) -> Response:
    async with backend.read() as tx:
        trajectory = await get_trajectory(tx, visitor.caller.project, run_id)
    return _attachment(trajectory.model_dump_json(exclude_none=True), f"trajectory-{run_id}.json", "application/json")


@router.get("/runs/{run_id}/bundle.zip")
async def download_bundle(run_id: UUID, backend: BackendDep, visitor: Reader) -> Response:
    return await bundles.read_bundle(run_id, backend, visitor.caller)


@router.get("/exports/runs")
async def download_runs(query: Annotated[exports.RunExport, Query()], backend: BackendDep, visitor: Reader) -> Response:
    return await exports.export_runs(query, backend, visitor.caller)


@router.get("/exports/evidence")
async def download_evidence(
    query: Annotated[exports.EvidenceExport, Query()], backend: BackendDep, visitor: Reader
) -> Response:
    return await exports.export_evidence(query, backend, visitor.caller)


@router.get("/exports/labels")
async def download_labels(backend: BackendDep, visitor: Reader) -> Response:
    return await reviews.export_labels(backend, visitor.caller)


async def _capture(tx: Transaction, project: str, snapshot: Snapshot) -> Capture:
    hashes = (snapshot.html_sha256, snapshot.screenshot_sha256)
    html, screenshot = [await get_blob(tx, project, sha256) if sha256 else None for sha256 in hashes]
    return Capture(snapshot, html, screenshot)


def _attachment(content: str, name: str, media_type: str) -> Response:
    return Response(content, headers=exports.as_download(name), media_type=media_type)
