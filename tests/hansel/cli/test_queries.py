import asyncio
import json
from uuid import uuid4
from zipfile import ZipFile

import pytest
from typer.testing import CliRunner

from hansel.cli.filters import EVIDENCE_OPTIONS, RUN_OPTIONS
from hansel.cli.main import build_app
from hansel.contracts.queries import EvidenceFilter, RunFilter
from hansel.errors import BadInputError, HanselError
from tests.fixtures.fleet import made_run
from tests.fixtures.services import sample_run


@pytest.fixture
def hansel(pipeline):
    """In this process, which spares each command a second of imports."""
    runner = CliRunner(env={"HANSEL_URL": pipeline.url, "HANSEL_API_KEY": pipeline.key})
    return lambda *arguments: asyncio.to_thread(
        runner.invoke, build_app(), [str(each) for each in arguments], catch_exceptions=False
    )


def test_every_filter_is_an_option():
    assert RUN_OPTIONS.keys() == RunFilter.model_fields.keys()
    assert EVIDENCE_OPTIONS.keys() == EvidenceFilter.model_fields.keys()


async def test_runs_evidence_and_statistics_are_printed(hansel, fleet, tmp_path):
    old = made_run("old", task="\x1b[2JRed [bold]alert", agent={"name": "[red]guide"}, started_at="2026-01-01T00:00Z")
    run_id = await fleet.add(old, verdict="unsupported", risk=0.9)
    await fleet.replay(run_id, "changed", today="Day ticket $21")

    listed = await hansel("runs", "--flagged", "--until", "7d")
    assert listed.stdout == f"{run_id}  unsupported   0.90  [red]guide  [2JRed [bold]alert\n"
    assert (await hansel("runs", "--since", "7d")).stderr == "Nothing matches.\n"
    assert "“Day ticket $18”  changed to “Day ticket $21”" in (await hansel("evidence", "--drifted")).stdout
    assert "UNSUPPORTED" in (await hansel("show", run_id)).stdout
    tables = (await hansel("stats", "--by", "agent", "--worst", "--interval", "month")).stdout
    assert [line.split()[:4] for line in tables.splitlines() if "%" in line] == [
        ["2026-01", "1", "1", "100.0%"],
        ["[red]guide", "1", "1", "100.0%"],
    ]
    with pytest.raises(BadInputError, match="verdict: Input should be"):
        await hansel("runs", "--verdict", "fine")

    assert json.loads((await hansel("export", "runs", "--reports")).stdout)["report"]["risk"] == 0.9
    await hansel("export", "evidence", "-o", tmp_path / "out.csv")
    with pytest.raises(HanselError):
        await hansel("export", "runs", "--reports", "-o", tmp_path / "out.csv")
    assert [path.read_text("utf-8-sig")[:12] for path in tmp_path.iterdir()] == ["run_id,page,"]


async def test_stored_runs_are_queued_again_by_filter_or_id(hansel, pipeline):
    _, wrong = await pipeline.audit(sample_run("right"), sample_run("wrong", answer="A day ticket costs $99."))

    again = await hansel("reaudit", "--verdict", "unsupported", "--wait")
    assert (again.exit_code, f"{wrong['id']}  unsupported\n" in again.stdout) == (0, True)
    assert len((await pipeline.get(f"/v1/runs/{wrong['id']}/reports"))["items"]) == 2

    replayed = await hansel("replay", uuid4(), wrong["id"])
    assert (replayed.exit_code, "No run has the id" in replayed.stderr) == (2, True)
    assert len((await pipeline.get(f"/v1/runs/{wrong['id']}/replays"))["items"]) == 1

    for unclear in ([], ["--agent", ""], ["--all", wrong["id"]]):
        assert (await hansel("reaudit", *unclear)).exit_code == 2


async def test_a_saved_bundle_is_verified_with_no_server(hansel, pipeline, hansel_command, tmp_path):
    (run,) = await pipeline.audit(sample_run())
    good, bad = tmp_path / "good.zip", tmp_path / "bad.zip"
    fingerprint = (await hansel("bundle", run["id"], "-o", good)).stderr.split()[-1]
    await hansel("bundle", run["id"], "-o", bad)
    with ZipFile(bad, "a") as archive:
        archive.writestr("extra.txt", "")

    checked = hansel_command("verify", good, bad, "--fingerprint", fingerprint)

    assert checked.returncode == 1
    assert checked.stdout.startswith(f"{good}: intact")
    assert checked.stdout.endswith(f"{bad}: FAILED\n  'extra.txt' is not in the manifest\n")
    assert (await hansel("verify", good)).exit_code == 0
    assert (await hansel("verify", tmp_path / "absent.zip", bad)).exit_code == 2
