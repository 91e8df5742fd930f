import asyncio

import pytest
from standardwebhooks import Webhook

from benchmarks.harness.slow_site import SlowSite, run_on
from hansel.contracts.webhooks import NewWebhook
from hansel.egress import EgressPolicy
from hansel.errors import BadInputError
from hansel.store.webhooks import add_webhook, announce
from hansel_api.webhook_delivery import PROJECT_SLOTS, RECEIVER_SLOTS, WEBHOOK_SLOTS, check_webhook_url
from tests.fixtures.fleet import made_run
from tests.fixtures.receiver import running_receiver
from tests.fixtures.services import sample_run, until

WRONG = sample_run("wrong", answer="A day ticket costs $23.")


async def subscribe(pipeline, url, **more):
    return (await pipeline.http.post("/v1/webhooks", json={"url": url, **more})).raise_for_status().json()


async def ended_deliveries(pipeline, webhook_id):
    async def all_ended():
        found = (await pipeline.get(f"/v1/webhooks/{webhook_id}/deliveries"))["items"]
        return all(delivery["status"] != "queued" for delivery in found) and found

    return await until(all_ended)


async def test_a_flagged_run_is_posted_signed_and_tried_again(start_pipeline, receiver):
    pipeline = await start_pipeline(replay_allow=[receiver.address])
    webhook = await subscribe(pipeline, receiver.url)
    uninterested = await subscribe(pipeline, receiver.url, events=["evidence.changed"])
    receiver.statuses = [500, 429]

    _, flagged = await pipeline.audit(sample_run(), WRONG)

    [delivery] = await ended_deliveries(pipeline, webhook["id"])
    assert delivery["status"] == "done"
    assert [headers["webhook-id"] for _, headers in receiver.posts] == [delivery["id"]] * 3
    payload = Webhook(webhook["secret"]).verify(*receiver.posts[-1])
    assert (payload["type"], payload["data"]["run"]) == ("run.flagged", flagged)
    assert (await pipeline.get(f"/v1/webhooks/{uninterested['id']}/deliveries"))["items"] == []
    assert webhook["secret"] not in (await pipeline.http.get("/v1/webhooks")).text


async def test_evidence_that_a_replay_finds_changed_is_posted(start_pipeline, receiver, chromium_path):
    with SlowSite() as site:
        pipeline = await start_pipeline(
            services=["normalizer", "extractor", "replayer"],
            replay="all",
            replay_allow=[receiver.address, site.address],
        )
        webhook = await subscribe(pipeline, receiver.url)
        earlier = run_on(site) | {"answer": "A day return costs $22."}
        earlier["steps"][0]["text"] = "Ferry fares\nDay return $22"
        [run] = await pipeline.audit(earlier)

        await ended_deliveries(pipeline, webhook["id"])

    [post] = receiver.posts
    payload = Webhook(webhook["secret"]).verify(*post)
    assert (payload["type"], payload["data"]["run"]["id"]) == ("evidence.changed", run["id"])
    [snapshot] = (await pipeline.get(f"/v1/replays/{payload['data']['replay_id']}"))["snapshots"]
    assert "$27" in " ".join(snapshot["changes"].values())


async def test_a_redirect_is_not_followed_and_the_failure_can_be_retried(start_pipeline, receiver):
    pipeline = await start_pipeline(replay_allow=[receiver.address])
    webhook = await subscribe(pipeline, receiver.url)
    receiver.statuses = [307]
    await pipeline.audit(WRONG)

    [failed] = await ended_deliveries(pipeline, webhook["id"])
    assert (failed["status"], len(receiver.posts)) == ("failed", 1)
    assert "Redirects" in failed["error"]

    (await pipeline.http.post(f"/v1/failures/{failed['id']}/retry")).raise_for_status()
    assert (await ended_deliveries(pipeline, webhook["id"]))[0]["status"] == "done"


@pytest.mark.parametrize(
    ("slow_webhooks", "neighbour", "share"), [(1, "default", RECEIVER_SLOTS), (5, "other", PROJECT_SLOTS)]
)
async def test_slow_receivers_take_only_their_share_and_lose_no_attempt(
    start_pipeline, fleet, receiver, slow_webhooks, neighbour, share
):
    async def flag(project, times):
        run_id = await fleet.add(made_run(f"flagged {times} times"), project=project)
        async with pipeline.backend.write() as tx:
            for _ in range(times):
                await announce(tx, project, "run.flagged", run_id)

    async def share_is_taken():
        return len(slow.posts) >= share

    with running_receiver() as slow:
        allowed = [slow.address, receiver.address]
        pipeline = await start_pipeline(
            services=[], replay_allow=allowed, webhook_attempts=1, webhook_timeout_seconds=600
        )
        slow.answering.clear()
        webhooks = [await subscribe(pipeline, slow.url) for _ in range(slow_webhooks)]
        each = WEBHOOK_SLOTS // slow_webhooks + 1
        await flag("default", each)
        await until(share_is_taken)

        await fleet.ask(add_webhook, NewWebhook(url=receiver.url), project=neighbour)
        await flag(neighbour, 1)
        await until(lambda: asyncio.to_thread(len, receiver.posts))
        assert len(slow.posts) == share

        slow.answering.set()
        ended = [delivery for webhook in webhooks for delivery in await ended_deliveries(pipeline, webhook["id"])]
        assert {delivery["status"] for delivery in ended} == {"done"}
        assert len(slow.posts) == len(ended) > WEBHOOK_SLOTS


async def test_a_private_address_is_refused_when_added_and_again_when_sending(pipeline, receiver):
    assert (await pipeline.http.post("/v1/webhooks", json={"url": receiver.url})).status_code == 422
    async with pipeline.backend.write() as tx:  # As if it had been on the allow list then.
        webhook = await add_webhook(tx, "default", NewWebhook(url=receiver.url))
    await pipeline.audit(WRONG)

    [delivery] = await ended_deliveries(pipeline, webhook.id)

    assert "HANSEL_REPLAY_ALLOW" in delivery["error"]
    assert receiver.posts == []
    (await pipeline.http.delete(f"/v1/webhooks/{webhook.id}")).raise_for_status()
    assert (await pipeline.get("/v1/failures"))["items"] == []


@pytest.mark.parametrize(
    "url",
    ["ftp://hooks.example/", "http://10.0.0.8/", "http://me:word@hooks.example/", "http://a.example\\@b.example/"],
)
def test_urls_that_a_webhook_may_not_have(url):
    with pytest.raises(BadInputError):
        check_webhook_url(url, EgressPolicy())
