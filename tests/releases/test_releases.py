"""What each release stored must open, whole, with today's code. Never change a release's folder; `keep.py` adds one.

The logs of other tools' formats are in tests/normalizer/samples, under the same rule.
"""

import hashlib
import json
from importlib.metadata import version
from pathlib import Path

import asyncpg
import pytest

from hansel.contracts.exports import ExportedRun
from hansel.contracts.messages import MESSAGE
from hansel.contracts.report import Report
from hansel.store.migrate import migrate
from tests.fixtures.services import running_pipeline

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/database.sql"))
NOTHING_EXPIRES = {"failed_upload_days": 36_500, "trace_window_seconds": 3e9}

every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def as_much_as(old, new):
    """`new`, less the fields that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_much_as(old[key], value) for key, value in new.items() if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_much_as, old, new))
    return new


def test_this_release_is_kept():
    assert version("hansel-audit") in [folder.name for folder in RELEASES]


@every_release
async def test_its_database_opens_and_its_waiting_work_is_finished(release, empty_database_url, nats_url, nats_prefix):
    connection = await asyncpg.connect(empty_database_url)
    await connection.execute((release / "database.sql").read_text())
    await connection.close()
    migrate(empty_database_url)
    kept = json.loads((release / "database.json").read_text())

    async with running_pipeline(
        empty_database_url, nats_url, nats_prefix, (), sweep_seconds=1, **NOTHING_EXPIRES
    ) as today:
        for path, old in kept["answers"].items():
            assert as_much_as(old, (await today.http.get(path)).json()) == old, path
        [replay] = [each for path, old in kept["answers"].items() if path.endswith("/replays") for each in old["items"]]
        frozen = await today.http.get(f"/v1/replays/{replay['id']}/pages/0/html")
        assert hashlib.sha256(frozen.content).hexdigest() == replay["snapshots"][0]["html_sha256"]
        assert (await today.http.get(f"/runs/{replay['run_id']}")).status_code == 200

        for service in ("normalizer", "extractor"):
            await today.start(service)
        [run_id] = (await today.settled(f"/v1/uploads/{kept['waiting_upload']}"))["run_ids"]
        assert (await today.settled(f"/v1/runs/{run_id}"))["status"] == "audited"


@every_release
@pytest.mark.parametrize(
    ("name", "parse"),
    [
        ("report.json", Report.model_validate_json),
        ("export.jsonl", ExportedRun.model_validate_json),
        ("events.jsonl", MESSAGE.validate_json),
    ],
)
def test_its_records_parse_without_loss(release, name, parse):
    lines = (release / name).read_text().splitlines()

    assert lines
    for line in lines:
        assert as_much_as(json.loads(line), parse(line).model_dump(mode="json")) == json.loads(line)


@every_release
def test_its_files_are_read_by_the_commands_that_take_them(release, hansel_command):
    trajectory = json.loads((release / "trajectory.json").read_text())

    normalized = hansel_command("normalize", release / "trajectory.json")
    scored = hansel_command("eval", release / "labels.jsonl", "--json")

    assert as_much_as(trajectory, json.loads(normalized.stdout)) == trajectory
    assert json.loads(scored.stdout)["runs"] == 1
    assert hansel_command("verify", release / "bundle.zip").returncode == 0
