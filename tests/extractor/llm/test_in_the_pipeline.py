from tests.extractor.llm.sample import flat_run, reply
from tests.fixtures.model_server import in_turn, rate_limited, replying


async def test_a_rate_limited_run_is_audited_later_and_a_refused_one_fails_visibly(start_pipeline, model_server):
    model_server.respond = in_turn(rate_limited(0.05), replying(reply()), replying(None, refusal="Not this one."))
    pipeline = await start_pipeline(engine="llm", llm_base_url=model_server.url, llm_rate_limit_wait_seconds=0)

    (audited,) = await pipeline.audit(flat_run().model_dump(mode="json"))
    report = await pipeline.get(f"/v1/runs/{audited['id']}/report")
    assert (report["verdict"], report["engine"]["name"], report["usage"]["input_tokens"]) == ("supported", "llm", 1200)

    (refused,) = await pipeline.audit(flat_run("3 Oak Road").model_dump(mode="json"))
    assert (refused["status"], refused["verdict"], model_server.received) == ("failed", None, 3)
    assert "the model refused this run: Not this one." in refused["error"]
