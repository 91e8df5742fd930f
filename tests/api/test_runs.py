from tests.fixtures.services import sample_run


async def test_auditing_again_keeps_the_earlier_report(pipeline):
    [first] = await pipeline.audit(sample_run())
    path = f"/v1/runs/{first['id']}"

    assert (await pipeline.http.post(f"{path}/audits")).status_code == 202
    second = await pipeline.settled(path)

    newest = await pipeline.get(f"{path}/reports", limit=1)
    older = await pipeline.get(f"{path}/reports", limit=1, cursor=newest["next_cursor"])
    assert [newest["items"][0]["id"], older["items"][0]["id"]] == [second["report_id"], first["report_id"]]
    assert older["next_cursor"] is None
    assert await pipeline.get(f"{path}/reports/{first['report_id']}") == await pipeline.get(f"{path}/report")
    assert (await pipeline.http.get(f"{path}/reports", params={"cursor": "nonsense"})).status_code == 422


async def test_asking_for_an_engine_that_is_not_set_up_fails_only_that_audit(pipeline, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    [run] = await pipeline.audit(sample_run())
    path = f"/v1/runs/{run['id']}"

    (await pipeline.http.post(f"{path}/audits", json={"engine": "llm"})).raise_for_status()

    failed = await pipeline.settled(path)
    assert (failed["status"], failed["report_id"]) == ("failed", run["report_id"])
    assert "HANSEL_LLM" in failed["error"]
    assert (await pipeline.audit(sample_run("next")))[0]["status"] == "audited"


async def test_probes_need_no_key_and_metrics_name_routes_by_pattern(pipeline):
    [run] = await pipeline.audit(sample_run())
    del pipeline.http.headers["Authorization"]

    assert (await pipeline.http.get(f"/v1/runs/{run['id']}")).status_code == 401
    assert (await pipeline.get("/readyz"))["checks"] == {"postgres": True, "nats": True}
    assert "/v1/uploads" in (await pipeline.get("/openapi.json"))["paths"]
    metrics = (await pipeline.http.get("/metrics")).text
    assert 'route="/v1/runs/{run_id}",status="401"} 1.0' in metrics


async def test_the_pipeline_shows_waiting_work_and_live_workers(start_pipeline):
    pipeline = await start_pipeline(services=["normalizer"])
    await pipeline.upload([sample_run("a"), sample_run("b")])

    state = await pipeline.get("/v1/pipeline")

    assert {queue["stage"]: queue["depth"] for queue in state["queues"] if queue["depth"]} == {"extract": 2}
    assert [worker["service"] for worker in state["workers"]] == ["api", "normalizer"]
