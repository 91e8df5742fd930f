"""The private Postgres and NATS."""

import asyncio
from urllib.parse import urlsplit

import asyncpg
import nats
import psutil
import pytest

from hansel.local.nats import LocalNats
from hansel.local.postgres import LocalPostgres
from hansel.local.programs import ensure_nats, ensure_postgres
from hansel.local.supervisor import Supervisor
from hansel.settings import Settings
from tests.fixtures.stack import eventually, is_gone


@pytest.fixture(scope="module")
def postgres(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a private folder")
    folder.chmod(0o700)
    program = ensure_postgres(Settings(), print).path
    with LocalPostgres(program, folder / "postgres", folder, "right") as server, Supervisor() as supervisor:
        supervisor.start([server.child()])
        yield server.url, supervisor


async def test_postgres_is_durable_and_private_and_has_its_extensions(postgres):
    url, _ = postgres
    with pytest.raises(asyncpg.InvalidPasswordError):
        await asyncpg.connect(url.replace("right", "wrong"))
    connection = await asyncpg.connect(url)
    for name in ("fsync", "synchronous_commit", "full_page_writes"):
        assert await connection.fetchval(f"SHOW {name}") == "on"
    assert await connection.fetchval("SHOW listen_addresses") == "127.0.0.1"
    await connection.execute("CREATE EXTENSION pg_trgm")
    assert await connection.fetchval("SELECT lower('ÉZE')") == "éze"
    await connection.close()


async def test_postgres_comes_back_from_sigkill_though_a_backend_is_busy(postgres):
    url, supervisor = postgres
    connection = await asyncpg.connect(url)
    await connection.execute("CREATE TABLE kept AS SELECT 7 AS number")
    backend = psutil.Process(connection.get_server_pid())
    spinning = asyncio.create_task(connection.execute("DO $$ BEGIN LOOP END LOOP; END $$"))
    await asyncio.to_thread(eventually, lambda: " ".join(backend.cmdline()).strip().endswith(" DO"))

    supervisor.child("postgres").kill()
    supervisor.wait_until_ready(supervisor.children())

    assert is_gone(backend)
    with pytest.raises(asyncpg.ConnectionDoesNotExistError):
        await spinning
    connection = await asyncpg.connect(url)
    assert await connection.fetchval("SELECT number FROM kept") == 7
    await connection.close()


async def test_a_nats_cluster_needs_its_password_and_replicates(tmp_path):
    cluster = LocalNats(ensure_nats(Settings(), print).path, tmp_path, tmp_path, "right", nodes=3)
    urls = cluster.url.split(",")
    with Supervisor() as supervisor:
        supervisor.start(cluster.children())
        reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(urls[0]).port)
        writer.write(b"CONNECT {}\r\n")
        assert b"Authorization Violation" in await reader.read()
        writer.close()
        async with await nats.connect(urls) as client:
            stream = await client.jetstream(timeout=60).add_stream(name="copies", num_replicas=3)
        assert len(stream.cluster.replicas) == 2
