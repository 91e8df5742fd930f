"""One run's evidence as a file that can be checked without the server."""

import asyncio
from uuid import UUID

from fastapi import APIRouter, Response

from hansel.bundles.layout import snapshot_files
from hansel.bundles.packing import pack_bundle
from hansel.store.blobs import get_blob
from hansel.store.reports import get_report
from hansel.store.reviews import list_reviews
from hansel.store.runs import get_run
from hansel.store.trajectories import get_trajectory
from hansel_api.dependencies import BackendDep, Reader
from hansel_api.routes.exports import as_download

router = APIRouter(prefix="/v1", tags=["exports"])

_ZIP = "application/zip"
_MOST_REVIEWS = 1000


@router.get("/runs/{run_id}/bundle", response_class=Response, responses={200: {"content": {_ZIP: {}}}})
async def read_bundle(run_id: UUID, backend: BackendDep, caller: Reader) -> Response:
    """A zip of the report, trajectory, latest snapshots and reviews, with their hashes, for `hansel verify`."""
    project = caller.project
    async with backend.read() as tx:
        run = await get_run(tx, project, run_id)
        trajectory = await get_trajectory(tx, project, run_id)
        # By id, and after the trajectory: if a longer trace has replaced that meanwhile, this report is gone too.
        report = await get_report(tx, project, run_id, run.report_id)
        snapshots = {name: await get_blob(tx, project, sha256) for name, sha256 in snapshot_files(report).items()}
        reviews = await list_reviews(tx, project, _MOST_REVIEWS, run_id=run_id)
    bundle = await asyncio.to_thread(pack_bundle, run, report, trajectory, reviews, snapshots)
    return Response(bundle, media_type=_ZIP, headers=as_download(f"hansel-{run_id}.zip"))
