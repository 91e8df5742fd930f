"""Writes a bundle. The same records give the same fingerprint."""

import hashlib
import io
import stat
from collections.abc import Mapping, Sequence
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from hansel.bundles import layout
from hansel.contracts.exports import Manifest
from hansel.contracts.report import Report
from hansel.contracts.resources import Run
from hansel.contracts.reviews import Review
from hansel.contracts.trajectory import Trajectory


def pack_bundle(
    run: Run, report: Report, trajectory: Trajectory, reviews: Sequence[Review], snapshots: Mapping[str, bytes]
) -> bytes:
    """`snapshots` holds the content of each of `layout.snapshot_files`."""
    files = {
        layout.RUN: run.model_dump_json(indent=2).encode(),
        layout.REPORT: report.model_dump_json(indent=2).encode(),
        layout.TRAJECTORY: trajectory.model_dump_json(indent=2, exclude_none=True).encode(),
        layout.REVIEWS: "".join(review.model_dump_json() + "\n" for review in reviews).encode(),
        **snapshots,
    }
    hashes = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    manifest = Manifest(format="hansel.bundle/1", run_id=run.id, files=hashes)
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in {layout.MANIFEST: manifest.model_dump_json(indent=2).encode(), **files}.items():
            entry = ZipInfo(name)
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()
