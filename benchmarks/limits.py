"""Input past each limit: how quickly it is refused, by a process whose memory is capped.

    python -m benchmarks.limits

Files go to `hansel audit`, whose data may not grow past the cap. Requests go to a running api under the same cap.
Exits with 1 unless each is refused with a message that names its limit.
"""

import gzip
import io
import itertools
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import httpx

from benchmarks.harness.deployment import deployment, peak_megabytes

MB = 2**20
CAP = 400 * MB
OPENING = b'{"format": "hansel.trajectory/1", "steps": '


def many_files():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for number in range(100_001):
            archive.writestr(str(number), b"")
    return packed.getvalue()


def packed_five_times():
    data = OPENING + b"[]}"
    for _ in range(5):
        data = gzip.compress(data)
    return data


FILES = {
    "a run of 200 MB": (lambda: OPENING + b'[{"text": "%s"}]}' % (b"x" * 200 * MB), "HANSEL_MAX_RUN_SIZE"),
    "100,000 steps": (lambda: OPENING + json.dumps([{}] * 100_000).encode() + b"}", "HANSEL_MAX_STEPS"),
    "a million levels of JSON": (lambda: OPENING + b"[" * 10**6 + b"]" * 10**6 + b"}", "nested"),
    "10 million arrays": (lambda: OPENING + b"[" + b"[]," * 10**7 + b"0]}", "objects and arrays"),
    "20 million values": (lambda: OPENING + b"[" + b"0," * 2 * 10**7 + b"0]}", "values"),
    "a million levels of HTML": (lambda: OPENING + b'[{"html": "%s"}]}' % (b"<div>" * 10**6), "HTML is nested"),
    "gzip that unpacks to 8 GB": (lambda: gzip.compress(b" " * 64 * MB) * 128, "HANSEL_MAX_UNPACKED_SIZE"),
    "a zip of 100,001 files": (many_files, "files"),
    "archives 5 deep": (packed_five_times, "nested"),
}


def show(title, refused, seconds, megabytes):
    print(f"{title:34}{'refused' if refused else 'NOT REFUSED':>12}{seconds:9.2f}{megabytes:9.0f}", flush=True)
    return refused


def offer_file(title, folder):
    make, words = FILES[title]
    path = Path(folder, "log")
    path.write_bytes(make())
    started = time.perf_counter()
    capped = ["sh", "-c", f'ulimit -d {CAP // 1024} && exec "$@"', "sh", sys.executable, "-m", "hansel", "audit", path]
    with subprocess.Popen(capped, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        peak = 0
        while os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) is None:
            peak = max(peak, peak_megabytes(process.pid))
            time.sleep(0.01)
        said = process.stderr.read()
    return show(title, process.returncode == 2 and words in said, time.perf_counter() - started, peak)


def offer_requests():
    bomb = {"Content-Type": "application/x-protobuf", "Content-Encoding": "gzip"}
    requests = {
        "an upload of 300 MB": ("/v1/uploads", itertools.repeat(bytes(MB), 300), {"Content-Length": str(300 * MB)}),
        "the same, of undeclared length": ("/v1/uploads", itertools.repeat(bytes(MB), 300), {}),
        "spans that unpack to 8 GB": ("/v1/traces", gzip.compress(bytes(64 * MB)) * 128, bomb),
    }
    with deployment() as stack, httpx.Client(base_url=stack.url, timeout=60) as http:
        api = stack.pids()["api"]
        resource.prlimit(api, resource.RLIMIT_DATA, (CAP, CAP))
        for title, (path, body, headers) in requests.items():
            started = time.perf_counter()
            response = http.post(path, content=body, headers={"Authorization": f"Bearer {stack.key}", **headers})
            refused = response.status_code == 413 and "HANSEL_MAX_" in response.text
            yield show(title, refused, time.perf_counter() - started, peak_megabytes(api))


if __name__ == "__main__":
    print(f"{f'Under a cap of {CAP // MB} MB':46}{'seconds':>9}{'peak MB':>9}")
    with tempfile.TemporaryDirectory() as scratch:
        outcomes = [offer_file(title, scratch) for title in FILES]
    sys.exit(0 if all([*outcomes, *offer_requests()]) else 1)
