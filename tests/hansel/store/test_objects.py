"""Blobs in a real S3-compatible store."""

import json
import shutil
import subprocess
from types import SimpleNamespace

import pytest
from obstore.store import S3Store
from sqlalchemy import func, select

from hansel.errors import MisconfiguredError, TransientError
from hansel.local.ports import free_port
from hansel.store.blobs import put_blobs
from hansel.store.identity import derive_id
from hansel.store.objects import ObjectStore
from hansel.store.tables.pipeline import blobs
from hansel_api.retention import delete_released_objects
from tests.fixtures.services import sample_run, until


@pytest.fixture(scope="module")
def endpoint(tmp_path_factory):
    if not shutil.which("weed"):
        pytest.skip("SeaweedFS is not on PATH; `make tools` fetches it")
    folder = tmp_path_factory.mktemp("seaweedfs")
    identity = {"name": "test", "credentials": [{"accessKey": "test", "secretKey": "a/b"}], "actions": ["Admin"]}
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
    ports = {
        f"{part}.port{kind}": free_port() for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")
    }
    command = [
        *("weed", "server", "-s3", "-dir=.", "-s3.config=s3.json", "-ip=127.0.0.1", "-ip.bind=127.0.0.1"),
        *("-s3.ip.bind=127.0.0.1", "-s3.port.iceberg=0", "-master.telemetry=false", "-master.peers=none"),
        *("-master.volumeSizeLimitMB=8", "-volume.max=50"),
        *(f"-{name}={port}" for name, port in ports.items()),
    ]
    with (folder / "log").open("w") as log, subprocess.Popen(command, cwd=folder, stdout=log, stderr=log) as server:
        yield f"http://127.0.0.1:{ports['s3.port']}"
        server.kill()


@pytest.fixture
async def bucket(endpoint, request):
    """SeaweedFS makes a bucket at its first object."""
    prefix = request.node.name
    url = f"s3://test:a%2Fb@hansel/{prefix}?endpoint={endpoint}"
    store = ObjectStore(url)

    async def takes_objects():
        try:
            await store.put("probe", "probe", b"x")
        except TransientError:
            return False
        return True

    await until(takes_objects, 120)
    await store.delete([("probe", "probe")])
    keys = {"access_key_id": "test", "secret_access_key": "a/b"}
    direct = S3Store("hansel", prefix=prefix, endpoint=endpoint, client_options={"allow_http": True}, **keys)
    return SimpleNamespace(url=url, objects=lambda: [entry["path"] for entry in direct.list().collect()])


async def test_a_run_lives_in_the_bucket_until_it_is_erased(start_pipeline, bucket):
    pipeline = await start_pipeline(blob_url=bucket.url)
    [run] = await pipeline.audit(sample_run())
    await delete_released_objects(pipeline.backend)

    assert run["verdict"] == "supported"
    [only] = bucket.objects()  # The raw upload has gone.
    assert only.startswith("default/")
    async with pipeline.backend.read() as tx:
        assert await tx.db.scalar(select(func.count(blobs.c.data))) == 0

    (await pipeline.http.delete(f"/v1/runs/{run['id']}")).raise_for_status()
    assert bucket.objects() == []


async def test_blobs_from_before_the_switch_still_open(start_pipeline, bucket):
    before = await start_pipeline()
    [run] = await before.audit(sample_run())
    after = await start_pipeline(services=[], blob_url=bucket.url)

    assert len((await after.get(f"/v1/runs/{run['id']}/trajectory"))["steps"]) == 2


async def test_a_rollback_leaves_no_object(start_pipeline, bucket):
    backend = (await start_pipeline(services=[], blob_url=bucket.url)).backend

    async def write_and_fail():
        async with backend.write() as tx:
            await put_blobs(tx, "default", derive_id(1), [b"never committed"])
            assert len(bucket.objects()) == 1
            raise KeyError

    with pytest.raises(KeyError):
        await write_and_fail()
    await backend.tidy()
    await delete_released_objects(backend)

    assert bucket.objects() == []


async def test_wrong_credentials_name_the_setting(bucket):
    with pytest.raises(MisconfiguredError, match="HANSEL_BLOB_URL"):
        await ObjectStore(bucket.url.replace("a%2Fb", "wrong")).put("default", "0", b"x")


async def test_an_upload_is_not_accepted_while_the_store_is_down(start_pipeline):
    pipeline = await start_pipeline(services=[], blob_url=f"s3://a:b@hansel?endpoint=http://127.0.0.1:{free_port()}")

    response = await pipeline.http.post("/v1/uploads", json=sample_run())

    assert (response.status_code, response.headers["Retry-After"]) == (503, "5")


@pytest.mark.parametrize("url", ["https://bucket.example", "s3://", "s3://bucket?colour=blue"])
def test_a_malformed_url_shows_the_right_form(url):
    with pytest.raises(MisconfiguredError, match="s3://KEY:SECRET@bucket"):
        ObjectStore(url)
