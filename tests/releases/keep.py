"""Writes what this release stores into a folder beside this file, for every later release to open.

    python -m tests.releases.keep

Run it once for each release, and never for one that is out already.
"""

import asyncio
import json
import subprocess
import time
from importlib.metadata import version
from pathlib import Path

import httpx
import nats

from benchmarks.harness.deployment import database, deployment
from benchmarks.harness.slow_site import SlowSite, run_on
from hansel import Client
from hansel.contracts.reviews import NewReview
from hansel.local.programs import ensure_postgres
from hansel.settings import Settings
from tests.fixtures.services import sample_run

FOLDER = Path(__file__).with_name(version("hansel-audit"))
SAMPLES = Path(__file__).parents[1] / "normalizer" / "samples"


def fill(stack, client, http, site):
    """One of everything. Gives the run that has the most."""
    client.admin.create_project("other")
    client.admin.create_key("a reader", "read")
    http.post("/v1/traces", json=json.loads((SAMPLES / "otlp.json").read_bytes())).raise_for_status()
    changed = run_on(site) | {"id": "changed", "answer": "A day return costs $22.", "labels": {"team": "ferries"}}
    changed["steps"][0]["text"] = "Ferry fares\nDay return $22"
    log = "\n".join(map(json.dumps, [changed, sample_run("wrong", answer="A day ticket costs $23."), {"cut": "off"}]))
    client.admin.create_webhook(f"http://{site.address}/hook", ["evidence.changed"])  # The site takes no posts.
    run_id, wrong_id = client.wait_for_upload(client.upload(log.encode()).id).run_ids
    client.wait_for_run(run_id)
    client.request_audit(run_id)
    client.wait_for_run(run_id)
    client.wait_for_replay(client.request_replay(run_id).id)
    client.review(run_id, NewReview(decision="rejected", correct_answer="$27", note="The fare has gone up."))
    client.admin.hold(wrong_id)
    while client.stats().by_status["audited"] < 3 or len(list(client.admin.failures())) < 2:
        time.sleep(0.2)
    stack.scale("normalizer", 0)
    return run_id


def answers(client, http):
    """What the routes said, which a later release must still say."""
    paths = ["/v1/runs", "/v1/evidence?q=return", "/v1/stats", "/v1/reviews", "/v1/failures", "/v1/webhooks"]
    for run in client.runs():
        paths += [f"/v1/runs/{run.id}/{part}" for part in ("trajectory", "report", "reports", "replays")]
    return {path: http.get(path).raise_for_status().json() for path in paths}


def write_files(client, run_id):
    (FOLDER / "trajectory.json").write_text(client.get_trajectory(run_id).model_dump_json(exclude_none=True) + "\n")
    (FOLDER / "report.json").write_text(client.get_report(run_id).model_dump_json() + "\n")
    for name, write in {
        "bundle.zip": lambda file: client.export_bundle(run_id, file),
        "labels.jsonl": client.export_labels,
        "export.jsonl": lambda file: client.export_runs(file, include=["report", "trajectory"]),
    }.items():
        with (FOLDER / name).open("wb") as file:
            write(file)


async def events(nats_url):
    async with await nats.connect(nats_url) as connection:
        jetstream = connection.jetstream()
        state = (await jetstream.stream_info("hansel")).state
        stored = [await jetstream.get_msg("hansel", number) for number in range(state.first_seq, state.last_seq + 1)]
    return {message.subject: message.data + b"\n" for message in stored}.values()


def dump(stack):
    with database(stack.database_url) as ask:
        ask("UPDATE webhooks SET secret = 'none'")  # It signs nothing, but a scanner could not know that.
    pg_dump = ensure_postgres(Settings(), print).path.with_name("pg_dump")
    options = ["--inserts", "--no-owner", "--no-privileges", "--exclude-table-data=workers"]
    sql = subprocess.run([pg_dump, *options, stack.database_url], capture_output=True, text=True, check=True).stdout
    # Plain statements that any supported Postgres takes: no psql commands, and no setting of a newer server.
    lines = [line for line in sql.splitlines() if not line.startswith(("--", "\\", "SET transaction_timeout"))]
    return "\n".join(filter(None, lines)) + "\n"


def main():
    FOLDER.mkdir()
    with (
        SlowSite() as site,
        deployment({"replayer": 1}, HANSEL_REPLAY_ALLOW=site.address, HANSEL_WEBHOOK_ATTEMPTS=1) as stack,
        Client(stack.url, stack.key) as client,
        httpx.Client(base_url=stack.url, headers={"Authorization": f"Bearer {stack.key}"}) as http,
    ):
        write_files(client, fill(stack, client, http, site))
        waiting = client.upload(json.dumps(sample_run("waiting")).encode())
        kept = {"waiting_upload": str(waiting.id), "answers": answers(client, http)}
        (FOLDER / "database.json").write_text(json.dumps(kept, indent=1) + "\n")
        (FOLDER / "events.jsonl").write_bytes(b"".join(asyncio.run(events(stack.nats_url))))
        (FOLDER / "database.sql").write_text(dump(stack))


if __name__ == "__main__":
    main()
