"""How a process ends, and how its connections do."""

import asyncio
import signal
import socket
import subprocess
import sys
from contextlib import asynccontextmanager

from sqlalchemy import text

from hansel.runtime.service import serve_until_stopped
from hansel.settings import Settings
from hansel.store.database import create_engine


def test_a_thread_that_still_waits_does_not_keep_the_process():
    program = "import threading as t; t.Thread(target=t.Event().wait).start(); import hansel.cli.main as m; m.main()"

    done = subprocess.run([sys.executable, "-c", program, "--version"], capture_output=True, timeout=60, check=False)

    assert (done.returncode, done.stdout[:6]) == (0, b"hansel")


async def test_sigterm_during_start_up_ends_it_and_releases_what_it_holds(database_url, nats_url, nats_prefix):
    released = []

    @asynccontextmanager
    async def never_ready(backend):
        try:
            assert signal.getsignal(signal.SIGTERM) is not signal.SIG_DFL
            signal.raise_signal(signal.SIGTERM)
            yield await asyncio.Event().wait()
        finally:
            released.append(backend)

    settings = Settings(database_url=database_url, nats_url=nats_url, nats_prefix=nats_prefix)
    await asyncio.wait_for(serve_until_stopped(never_ready, settings), 60)

    assert released


async def test_both_ends_of_a_database_connection_notice_a_peer_that_vanished(database_url):
    engine = create_engine(database_url)
    try:
        async with engine.connect() as connection:
            ours = (await connection.get_raw_connection()).driver_connection._transport.get_extra_info("socket")
            assert ours.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
            assert 0 < int(await connection.scalar(text("SHOW tcp_keepalives_idle"))) < 60
    finally:
        await engine.dispose()
