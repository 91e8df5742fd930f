"""The names of a bundle's files."""

from hansel.contracts.report import Report

MANIFEST = "manifest.json"
RUN = "run.json"
REPORT = "report.json"
TRAJECTORY = "trajectory.json"
REVIEWS = "reviews.jsonl"


def snapshot_files(report: Report) -> dict[str, str]:
    """The SHA-256 of each frozen page and screenshot that the report names, by file name."""
    return {
        f"snapshots/page-{snapshot.page}.{suffix}": sha256
        for snapshot in report.snapshots
        for suffix, sha256 in (("html", snapshot.html_sha256), ("jpg", snapshot.screenshot_sha256))
        if sha256
    }
