import asyncio
import json
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from faststream.specification.asyncapi.v3_0_0.schema import ApplicationSchema

from hansel.schemas import NAMES
from hansel_api.webhook_delivery import WebhookSender
from tests.fixtures.fleet import made_run
from tests.fixtures.services import sample_run


def references(node):
    if isinstance(node, dict) and "$ref" in node:
        yield node["$ref"]
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from references(child)


def resolve(document, reference):
    for step in reference.removeprefix("#/").split("/"):
        document = document[step]
    return document


def validate(instance, document, schema):
    jsonschema.validate(instance, {**schema, "components": document["components"]})


async def test_openapi_is_whole_and_its_examples_fit_their_schemas(start_pipeline):
    document = await (await start_pipeline(services=[])).get("/openapi.json")
    operations = [operation for path in document["paths"].values() for operation in path.values()]
    schemas = document["components"]["schemas"]

    assert all(resolve(document, reference) for reference in references(document))
    assert len({operation["operationId"] for operation in operations}) == len(operations)
    assert all(operation["description"] for operation in operations)
    assert {tag for operation in operations for tag in operation["tags"]} == {tag["name"] for tag in document["tags"]}
    assert all(name.isalnum() for name in schemas)
    assert schemas["Report"]["examples"]
    for schema in schemas.values():
        for example in schema.get("examples", ()):
            validate(example, document, schema)


async def test_what_is_published_and_served_fits_the_descriptions(pipeline, hansel_command):
    heard = await pipeline.backend.bus.client.subscribe(f"{pipeline.settings.nats_prefix}.>")
    (run,) = await pipeline.audit(sample_run())
    document = await pipeline.get("/asyncapi.json")
    schemas = {name: await pipeline.get(f"/schemas/{name}.json") for name in NAMES}

    ApplicationSchema.model_validate(document)
    assert all(resolve(document, reference) for reference in references(document))
    for _ in ("upload", "trajectory", "evidence"):
        message = await heard.next_msg(timeout=30)
        event = json.loads(message.data)
        channel = document["channels"][event["event"]]
        (described,) = channel["messages"].values()
        assert message.subject == channel["address"].format(project="default")
        validate(event, document, resolve(document, described["$ref"])["payload"])
        jsonschema.validate(event, schemas["event"])

    for name in ("report", "trajectory"):
        jsonschema.validate(await pipeline.get(f"/v1/runs/{run['id']}/{name}"), schemas[name])
    with pytest.raises(jsonschema.ValidationError, match="'format' is a required"):
        jsonschema.validate({"steps": []}, schemas["trajectory"])
    assert json.loads(hansel_command("schema", "report").stdout) == schemas["report"]


@pytest.mark.timeout(600)
async def test_schemathesis_finds_no_fault(start_pipeline, fleet, monkeypatch, tmp_path):
    # The addresses that it makes up must never be reached: no replayer runs, and webhooks have no sender.
    deliveries = []
    monkeypatch.setattr(WebhookSender, "deliver", lambda _, due: asyncio.to_thread(deliveries.append, due))
    api = await start_pipeline(services=[])
    await fleet.replay(await fleet.add(made_run("a"), verdict="unsupported", findings=["sort"]), "gone")
    settings = Path(__file__).with_name("schemathesis.toml")
    command = [sys.executable, "-m", "schemathesis.cli", "--config-file", settings, "run", "openapi.json"]
    (tmp_path / "openapi.json").write_text(json.dumps(await api.get("/openapi.json")))

    done = await asyncio.to_thread(
        subprocess.run,
        [*command, "--url", api.url, "-H", f"Authorization: Bearer {api.key}"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )

    assert done.returncode == 0, done.stdout + done.stderr
    assert deliveries == []
