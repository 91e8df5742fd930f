"""The cost of reading logs: CPU time for a run, how it grows with the run, and memory for a file of many runs.

python -m benchmarks.reading [--megabytes N]

The yardstick for time is parsing and validating the same bytes with nothing else done. Each large file is read in a
process of its own, whose peak memory is set beside that for a file a tenth the size.
"""

import argparse
import gzip
import io
import json
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks.harness.runs import distinct_bodies, distinct_runs, generated_run, origin
from hansel.contracts.trajectory import Trajectory
from hansel.settings import Settings
from hansel_normalizer.reading import read_runs

SHAPES = {"JSON Lines": (b"", b"\n", b""), "one array": (b"[", b",", b"]")}


def cpu_ms(work, bodies):
    """The best of five passes, for one body."""
    passes = []
    for _ in range(5):
        started = time.process_time()
        for body in bodies:
            work(body)
        passes.append(time.process_time() - started)
    return min(passes) / len(bodies) * 1000


def write_file(path, shape, megabytes, opener):
    opening, separator, closing = SHAPES[shape]
    runs = distinct_runs()
    with opener(path) as file:
        written = file.write(opening + json.dumps(next(runs)).encode())
        while written < megabytes * 2**20:
            written += file.write(separator + json.dumps(next(runs)).encode())
        file.write(closing)


def read_file(path):
    with path.open("rb") as file:
        runs = sum(isinstance(found, Trajectory) for found in read_runs(file, path.name, Settings()))
    return runs, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def measure_file(shape, megabytes, opener):
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        path = Path(folder) / "runs"
        write_file(path, shape, megabytes, opener)
        return fresh.submit(read_file, path).result()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--megabytes", type=int, default=200)
    megabytes = parser.parse_args().megabytes
    settings = Settings()

    def read(body):
        return list(read_runs(io.BytesIO(body), "run", settings))

    bodies = distinct_bodies(148)
    ours, bare = cpu_ms(read, bodies), cpu_ms(lambda body: Trajectory.model_validate(json.loads(body)), bodies)
    size = sum(map(len, bodies)) / len(bodies) / 1000
    print(f"Runs from {origin()}, {size:.0f} KB each")
    print(f"Read, cleaned and masked: {ours:.2f} ms of CPU a run, {ours / bare:.1f} times parsing alone")

    for what, larger in (("steps", {"steps": 900}), ("text", {"steps": 90, "items": 450})):
        small, large = (cpu_ms(read, [json.dumps(generated_run(0, **run)).encode()]) for run in ({"steps": 90}, larger))
        print(f"10 times the {what}: {large / small:.1f} times the time")

    for shape, packing, opener in (
        ("JSON Lines", "", lambda path: path.open("wb")),
        ("one array", ", gzipped", lambda path: gzip.open(path, "wb", compresslevel=1)),  # noqa: SIM115
    ):
        (_, tenth), (runs, peak) = (measure_file(shape, part, opener) for part in (megabytes / 10, megabytes))
        print(
            f"{megabytes} MB as {shape}{packing}: {runs:,} runs, peak {peak:.0f} MB ({peak / tenth:.2f} times a tenth)"
        )


if __name__ == "__main__":
    main()
