"""`hansel up`, run as a user runs it."""

import json
import signal
import socket
import subprocess
import sys

import psutil
import pytest

from hansel.errors import MisconfiguredError
from hansel.local.stack import Stack
from hansel.settings import Settings
from tests.fixtures.stack import eventually, is_gone, running_command

RUN = {
    "format": "hansel.trajectory/1",
    "task": "How much is a day ticket for the Aldermoor ferry?",
    "answer": "A day ticket costs $14.",
    "steps": [{"url": "https://ferry.example/fares", "text": "Aldermoor ferry fares\nSingle $6\nDay ticket $14"}],
}


def hansel(server, *arguments):
    command = [sys.executable, "-m", "hansel", *map(str, arguments)]
    return subprocess.run(command, env=server.env, capture_output=True, text=True, timeout=120)


def children(server):
    processes = psutil.Process(server.process.pid).children()
    return {each.cmdline()[-1] if "serve" in each.cmdline() else each.name(): each for each in processes}


def verdict(server, run_id):
    return server.http.get(f"/v1/runs/{run_id}/report").json()["verdict"]


@pytest.mark.timeout(400)
@pytest.mark.usefixtures("chromium_path")
def test_the_life_of_a_data_folder(request, tmp_path):
    data, log = tmp_path / "data", tmp_path / "run.json"
    log.write_text(json.dumps(RUN))

    with running_command(request, "up", data_dir=data, own_servers=True) as first:
        assert children(first).keys() == {"postgres", "nats-server", "api", "normalizer", "extractor", "replayer"}
        eventually(lambda: f"{first.url}/signin#key={first.key}" in first.output())

        second = hansel(first, "up", "--port", 0, "--data-dir", data)
        assert second.returncode == 2
        assert f"is using {data} (at {first.url}, process {first.process.pid})" in second.stderr

        children(first)["extractor"].kill()
        submitted = hansel(first, "submit", "--wait", "--json", log)
        assert submitted.returncode == 0, submitted.stderr
        run_id = json.loads(submitted.stdout)["id"]
        assert verdict(first, run_id) == "supported"
        assert "extractor was ended by signal 9; restarting it" in first.output()

        family = psutil.Process(first.process.pid).children(recursive=True)
        first.process.kill()
        if sys.platform == "linux":
            eventually(lambda: all(map(is_gone, family)))

    with running_command(request, "up", data_dir=data, own_servers=True, HANSEL_CHROMIUM=tmp_path / "none") as again:
        assert all(map(is_gone, family))
        assert again.key == first.key
        assert verdict(again, run_id) == "supported"
        assert "Replay is off" in again.output()
        family = children(again)
        assert family.keys() == {"postgres", "nats-server", "api", "normalizer", "extractor"}

        again.process.send_signal(signal.SIGINT)
        assert again.process.wait(120) == 0
        assert all(map(is_gone, family.values()))
        assert "database system is shut down" in (data / "logs/postgres.log").read_text().splitlines()[-1]


def test_configured_servers_and_key_are_used_and_workers_scale(start_stack):
    key = "chosen-" * 5
    stack = start_stack(copies={"normalizer": 0, "extractor": 0, "replayer": 0}, HANSEL_API_KEY=key)
    assert stack.key == key
    assert stack.http.post("/v1/uploads", json=RUN).status_code == 202
    assert stack.pids().keys() == {"api"}
    assert not (stack.folder.path / "api-key").exists()

    stack.scale("extractor", 2)
    assert stack.pids().keys() == {"api", "extractor", "extractor-2"}
    stack.scale("extractor", 1)
    assert stack.pids().keys() == {"api", "extractor"}


def test_a_second_interrupt_does_not_wait_for_a_hung_service(request):
    with running_command(request, "up", HANSEL_CHROMIUM="none", HANSEL_DRAIN_SECONDS=600) as server:
        family = children(server)
        family["extractor"].suspend()
        server.process.send_signal(signal.SIGINT)
        eventually(lambda: is_gone(family["api"]))
        # A signal that follows the first closely is taken for its echo.
        eventually(lambda: server.process.send_signal(signal.SIGINT) or server.process.poll() is not None)
        assert all(map(is_gone, family.values()))
        assert "Traceback" not in server.output()


def test_a_busy_port_is_refused_before_anything_starts(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        stack = Stack(Settings(data_dir=tmp_path, port=busy.getsockname()[1]))
        with pytest.raises(MisconfiguredError, match=r"is in use.*--port"), stack:
            pass
    assert not (tmp_path / "postgres").exists()
