import asyncio
import io
import json
from zipfile import ZipFile

import httpx
import pytest

from hansel import Client
from hansel.bundles.verifying import verify_bundle
from hansel.client import ApiError
from hansel.client import client as client_module
from hansel.client.filters import EvidenceFilters, RunFilters
from hansel.contracts.queries import EvidenceFilter, RunFilter
from hansel.contracts.reviews import NewReview
from hansel.errors import BadInputError, TransientError
from tests.fixtures.fleet import made_run
from tests.fixtures.services import sample_run


async def using(pipeline, work):
    with Client(pipeline.url, pipeline.key) as client:
        return await asyncio.to_thread(work, client)


def test_every_filter_is_a_keyword():
    assert RunFilters.__annotations__.keys() == RunFilter.model_fields.keys()
    assert EvidenceFilters.__annotations__.keys() == EvidenceFilter.model_fields.keys()


async def test_a_log_is_sent_queried_audited_again_and_reviewed(pipeline, monkeypatch):
    monkeypatch.setattr(client_module, "_PAGE", 2)
    log = json.dumps([*map(sample_run, "abcd"), sample_run("wrong", answer="A day ticket costs $99.")]).encode()

    def work(client):
        *_, wrong = map(client.wait_for_run, client.wait_for_upload(client.upload(log).id).run_ids)
        assert sorted(run.external_id for run in client.runs(flagged=False)) == list("abcd")
        assert [run.id for run in client.runs(sort="risk", limit=1)] == [wrong.id]
        assert len(list(client.evidence(site="museum.example", limit=3))) == 3
        assert client.stats(group_by="agent", since="2020-01-01").groups[0].by_verdict["supported"] == 4
        assert sum(period.audits for period in client.throughput("hour", 2)) == 5

        client.wait_for_run(client.request_audit(wrong.id, "local").id)
        _, earlier = client.reports(wrong.id)
        assert client.get_report(wrong.id, earlier.id) == client.get_report(wrong.id)

        while lease := client.next_review():
            client.review(lease.run.id, "accepted")
        client.review(wrong.id, NewReview(decision="rejected", note="It is $18."))
        assert [review.note for review in client.reviews(wrong.id)] == ["It is $18.", None]
        assert len(list(client.reviews())) == 6
        client.export_labels(labels := io.BytesIO())
        assert len(labels.getvalue().splitlines()) == 5

        with pytest.raises(BadInputError, match="verdit"):
            client.runs(verdit="unsupported")
        with pytest.raises(ApiError, match="does not fit a cell"):
            client.export_runs(io.BytesIO(), format="csv", include=["report"])

    await using(pipeline, work)


async def test_a_replay_and_its_files_reach_the_client_and_the_bundle(start_pipeline, fleet, tmp_path):
    api = await start_pipeline(services=[])
    run_id = await fleet.add(made_run("a"))
    replay = await using(api, lambda client: client.request_replay(run_id))
    await fleet.replay(run_id, "gone", replay=replay)

    def work(client):
        assert list(client.replays(run_id)) == [client.wait_for_replay(replay.id)]
        client.review(run_id, "accepted")
        with (tmp_path / "bundle.zip").open("wb") as file:
            client.export_bundle(run_id, file)
        with ZipFile(tmp_path / "bundle.zip") as archive:
            assert archive.read("snapshots/page-0.html").decode() == client.get_frozen_page(replay.id, 0)
            assert archive.read("snapshots/page-0.jpg") == client.get_screenshot(replay.id, 0)
            assert json.loads(archive.read("reviews.jsonl"))["decision"] == "accepted"

    await using(api, work)
    assert verify_bundle(tmp_path / "bundle.zip").faults == []


async def test_an_export_that_breaks_off_is_an_error(start_pipeline, fleet, monkeypatch):
    from hansel_api.routes import exports

    search = exports.search_runs

    async def fails_after_a_page(tx, project, filters, sort, limit, cursor):
        if cursor:
            raise TransientError("The database is away.")
        return await search(tx, project, filters, sort, 1)

    monkeypatch.setattr(exports, "search_runs", fails_after_a_page)
    api = await start_pipeline(services=[])
    for name in "ab":
        await fleet.add(made_run(name))

    with pytest.raises(httpx.RemoteProtocolError):
        await api.http.get("/v1/exports/runs")
    with pytest.raises(TransientError, match="broke off"):
        await using(api, lambda client: client.export_runs(io.BytesIO()))
