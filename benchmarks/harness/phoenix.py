"""Arize Phoenix, the yardstick: from its own environment, with telemetry and external resources off."""

import json
import os
import secrets
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from hansel.local.ports import answers_ok, free_port

REQUIREMENTS = ["arize-phoenix[pg]==20.26.*", "opentelemetry-sdk<1.45"]
DEFAULT_ENVIRONMENT = platformdirs.user_cache_path("hansel") / "phoenix"


def install(environment):
    if not (environment / "bin" / "phoenix").exists():
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
        subprocess.run([environment / "bin" / "pip", "install", "--quiet", *REQUIREMENTS], check=True)


@contextmanager
def running(environment, database_url):
    """Yields the address that takes traces."""
    port = free_port()
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w+") as log:
        settings = {
            "PHOENIX_SQL_DATABASE_URL": database_url,
            "PHOENIX_HOST": "127.0.0.1",
            "PHOENIX_PORT": str(port),
            "PHOENIX_GRPC_PORT": str(free_port()),
            "PHOENIX_WORKING_DIR": folder,
            "PHOENIX_TELEMETRY_ENABLED": "false",
            "PHOENIX_ALLOW_EXTERNAL_RESOURCES": "false",
        }
        command = [environment / "bin" / "phoenix", "serve"]
        with subprocess.Popen(command, env=os.environ | settings, stdout=log, stderr=log, cwd=folder) as process:
            try:
                deadline = time.monotonic() + 300
                while not answers_ok(port, "/healthz"):
                    if process.poll() is not None or time.monotonic() > deadline:
                        raise RuntimeError(f"Phoenix did not start:\n{Path(log.name).read_text()[-2000:]}")
                    time.sleep(0.5)
                yield f"http://127.0.0.1:{port}/v1/traces"
            finally:
                process.kill()


def as_trace(run):
    """The run as one OTLP request with a span a step. The first span is the root, and has the task and answer."""
    request = ExportTraceServiceRequest()
    spans = request.resource_spans.add().scope_spans.add().spans
    trace_id, now = secrets.token_bytes(16), time.time_ns()
    for number, step in enumerate(run["steps"]):
        span = spans.add(trace_id=trace_id, span_id=secrets.token_bytes(8), name="step")
        span.start_time_unix_nano, span.end_time_unix_nano = now + number * 1000, now + number * 1000 + 999
        attributes = {
            "openinference.span.kind": "TOOL" if number else "AGENT",
            "input.value": json.dumps({field: value for field, value in step.items() if field != "text"}),
            "output.value": step.get("text", ""),
        }
        if number:
            span.parent_span_id = spans[0].span_id
        else:
            attributes["metadata"] = json.dumps({"task": run["task"], "answer": run["answer"]})
        for key, value in attributes.items():
            span.attributes.add(key=key).value.string_value = value
    return request.SerializeToString()
