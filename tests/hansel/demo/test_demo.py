import json
import re
import socket
import subprocess
import sys
from collections import Counter
from datetime import timedelta

import httpx
import pytest

from hansel import audit
from hansel.contracts.trajectory import Trajectory
from hansel.demo import errands
from hansel.demo.fleet import Job, background_jobs, featured_jobs
from hansel.demo.recording import record
from hansel.demo.samples import SAMPLES_FILE, as_sample, sample_jobs
from hansel.demo.sites.server import Sites, serve_sites
from tests.fixtures.demo import running_demo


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
    assert [finding["kind"] for finding in report["findings"]] == findings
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
def test_a_start_with_no_browser_and_a_later_one_share_their_runs(request, tmp_path, database_url, chromium_path):
    same_place = {"data_dir": tmp_path / "data", "HANSEL_DATABASE_URL": database_url, "HANSEL_DEMO_QUICK": 1}
    with running_demo(request, HANSEL_CHROMIUM=tmp_path / "no-such-browser", **same_place) as first:
        assert "With no browser" in first.output()
        assert report_of(first, "invented-fact")["verdict"] == "unsupported"
        assert len(first.runs) == len(sample_jobs())

    # As if the first start had recorded them, which spares a third start.
    (tmp_path / "data" / "demo" / "samples.jsonl").rename(tmp_path / "data" / "demo" / "featured.jsonl")
    with running_demo(request, HANSEL_CHROMIUM=chromium_path, **same_place) as second:
        assert second.runs == first.runs
        assert second.http.get("/v1/stats").json()["runs"] == len(first.runs)
        assert [snapshot["status"] for snapshot in report_of(second, "right-answer")["snapshots"]] == ["restored"]


def test_the_fleet_spans_two_weeks_and_two_versions_of_each_agent():
    jobs = featured_jobs() + background_jobs()
    assert len({job.id for job in jobs}) == len(jobs)
    assert {job.age.days for job in jobs} == set(range(14))
    assert len({(job.agent, job.version) for job in jobs}) == 2 * len({job.agent for job in jobs})


def test_the_scripts_that_no_featured_run_uses_give_the_verdicts_they_are_meant_to(chromium_path):
    expected = [
        (errands.opening_hours("Saturday"), "supported"),
        (errands.trail_length("Otter Tarn trail"), "supported"),
        (errands.recommended_price("stove for strong wind", "Which stove works"), "supported"),
        (errands.compared_price("Ember Stove", guesses=True), "unsupported"),
        (errands.compared_price("Ember Stove"), "no_answer"),
    ]
    jobs = [Job(str(number), "forum-reader", errand, timedelta()) for number, (errand, _) in enumerate(expected)]
    with serve_sites() as sites:
        runs = record(jobs, sites, chromium_path)
    assert [audit(run)[0].verdict for run in runs] == [verdict for _, verdict in expected]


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
