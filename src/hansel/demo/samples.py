"""Ready-made runs, for a machine with no browser. `python -m hansel.demo.samples` records them again."""

from datetime import UTC, datetime
from pathlib import Path

from hansel.chromium import find_chromium
from hansel.contracts.trajectory import Trajectory
from hansel.demo.fleet import Job, featured_jobs
from hansel.demo.recording import record
from hansel.demo.sites.server import Sites, serve_sites
from hansel.settings import load_settings

SAMPLES_FILE = Path(__file__).with_name("samples.jsonl")
_ANY_PORT = ".localhost:PORT/"


def sample_jobs() -> list[Job]:
    """The featured runs, without the one that only a replay can show."""
    return [job for job in featured_jobs() if job.id != "price-change"]


def load_samples(sites: Sites) -> list[Trajectory]:
    lines = SAMPLES_FILE.read_text(encoding="utf-8").replace(_ANY_PORT, f".localhost:{sites.port}/").splitlines()
    return [
        Trajectory.model_validate_json(line).model_copy(update={"started_at": datetime.now(UTC) - job.age})
        for line, job in zip(lines, sample_jobs(), strict=True)
    ]


def as_sample(run: Trajectory, sites: Sites) -> str:
    """One line of the file: no pictures, time or port."""
    line = run.model_dump_json(exclude_none=True, exclude={"started_at": True, "steps": {"__all__": {"screenshot"}}})
    return line.replace(f".localhost:{sites.port}/", _ANY_PORT)


def _record_again() -> None:
    with serve_sites() as sites:
        runs = record(sample_jobs(), sites, find_chromium(load_settings()))
    SAMPLES_FILE.write_text("".join(f"{as_sample(run, sites)}\n" for run in runs), encoding="utf-8")


if __name__ == "__main__":
    _record_again()
