import json
import re
import socket
import subprocess
import sys
from collections import Counter
from datetime import UTC, datetime, timedelta

import httpx
import pytest

from hansel.contracts.trajectory import Trajectory
from hansel.demo.samples import SAMPLES_FILE, as_sample, sample_jobs
from hansel.demo.sites.server import Sites, serve_sites
from tests.fixtures.demo import running_demo
from tests.fixtures.stack import eventually


def report_of(demo, name):
    return demo.http.get(f"/v1/runs/{demo.runs[name]}/report").json()


def sites_of(demo):
    return Sites(int(re.search(r"flats\.localhost:(\d+)", demo.output())[1]))


@pytest.mark.parametrize(
    ("name", "verdict", "findings"),
    [
        ("right-answer", "supported", []),
        ("sum-across-pages", "supported", []),
        ("forgotten-sort", "supported", ["sort"]),
        ("wrong-town", "supported", ["location"]),
        ("invented-fact", "unsupported", []),
        ("blocked-page", "supported", []),
        ("price-change", "supported", []),
    ],
)
def test_each_featured_run_is_judged_as_its_name_says_and_restored(demo, name, verdict, findings):
    report = report_of(demo, name)
    assert report["verdict"] == verdict
    assert [finding["kind"] for finding in report["findings"] if finding["kind"] != "incomplete"] == findings
    assert {snapshot["status"] for snapshot in report["snapshots"]} == {"restored"}
    drifts = {drift for snapshot in report["snapshots"] for drift in snapshot["snippets"].values()}
    assert bool(drifts & {"changed", "gone"}) == (name == "price-change")


def test_the_sum_the_wall_and_the_new_price_are_each_shown(demo):
    total = report_of(demo, "sum-across-pages")
    assert "derived" in [claim["status"] for claim in total["claims"]]
    assert len(total["evidence"]) == 2
    assert report_of(demo, "blocked-page")["pages"][0]["dropped"] == "blocked"
    assert "$279" in json.dumps([snapshot["changes"] for snapshot in report_of(demo, "price-change")["snapshots"]])


def test_the_ready_made_runs_are_what_the_agents_record_today(demo):
    """If this fails, run `python -m hansel.demo.samples`."""
    log = (demo.folder.path / "demo" / "featured.jsonl").read_text()
    recorded = {run.id: run for run in map(Trajectory.model_validate_json, log.splitlines())}
    ready_made = map(Trajectory.model_validate_json, SAMPLES_FILE.read_text().splitlines())
    for job, sample in zip(sample_jobs(), ready_made, strict=True):
        fresh = Trajectory.model_validate_json(as_sample(recorded[job.id], sites_of(demo)))
        assert (sample.id, sample.task, sample.answer) == (fresh.id, fresh.task, fresh.answer)
        assert [(step.url, step.text) for step in sample.steps] == [(step.url, step.text) for step in fresh.steps]


@pytest.mark.timeout(400)
def test_later_starts_add_only_what_is_missing_and_the_stored_runs_still_replay(request, tmp_path, chromium_path):
    same_place = {"data_dir": tmp_path / "data", "own_servers": True}
    with running_demo(request, HANSEL_CHROMIUM=tmp_path / "no-such-browser", **same_place) as browserless:
        assert "With no browser" in browserless.output()
        assert report_of(browserless, "invented-fact")["verdict"] == "unsupported"
        assert browserless.http.get("/v1/stats").json()["runs"] == len(sample_jobs())

    with running_demo(request, HANSEL_CHROMIUM=chromium_path, HANSEL_DEMO_QUICK=1, **same_place) as first:
        assert sites_of(first).port == sites_of(browserless).port

    with running_demo(request, HANSEL_CHROMIUM=chromium_path, **same_place) as second:
        assert second.runs == first.runs
        runs = second.http.get("/v1/runs", params={"limit": 100}).json()["items"]
        assert len(runs) == len(sample_jobs()) + int(re.search(r"All (\d+) runs", second.output())[1])
        assert Counter(run["verdict"] for run in runs).keys() == {"supported", "unsupported", "no_answer"}
        assert len({(run["agent"], run["agent_version"]) for run in runs}) == 8
        ages = {(datetime.now(UTC) - datetime.fromisoformat(run["started_at"])) // timedelta(days=1) for run in runs}
        assert ages == set(range(14))

        replays = f"/v1/runs/{second.runs['price-change']}/replays"
        assert len(second.http.get(replays).json()["items"]) == 1
        replay = f"/v1/replays/{second.http.post(replays).json()['id']}"
        snapshot = eventually(lambda: second.http.get(replay).json()["snapshots"])[-1]
        assert snapshot["status"] == "restored"
        assert "$279" in json.dumps(snapshot["changes"])


def test_a_taken_port_is_named_before_anything_starts(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        (tmp_path / "demo").mkdir()
        (tmp_path / "demo" / "port").write_text(str(port))
        command = [sys.executable, "-m", "hansel", "demo", "--port", "0", "--data-dir", tmp_path]
        result = subprocess.run(command, capture_output=True, text=True, timeout=100)
    assert result.returncode == 2
    assert f"cannot have port {port}" in result.stderr


def test_every_page_of_the_sites_loads_refuses_iframes_and_names_no_other_host():
    with serve_sites() as sites, httpx.Client(base_url=f"http://127.0.0.1:{sites.port}", trust_env=False) as http:
        statuses = Counter()
        for host in sites.hosts:
            links = re.findall(r'href="(/[^"]*)"', http.get("/", headers={"Host": host}).text)
            for path in {"/", *links}:
                page = http.get(path, headers={"Host": host})
                statuses[page.status_code] += 1
                assert page.headers["X-Frame-Options"] == "DENY"
                assert not re.search(r"https?://", page.text)
        assert statuses == {200: 19, 403: 1}
        assert http.get("/nothing").status_code == 404
