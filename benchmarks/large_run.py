"""A large run: the time and memory to read and audit ten times the steps, and ten times the text.

    python -m benchmarks.large_run

Each size is measured in a process of its own. Time is the least CPU time of three tries, each on a fresh run, and
memory is the peak that Python allocated during one more.
"""

import gc
import json
import multiprocessing
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor

import hansel
from benchmarks.harness.runs import generated_run, models, origin

TRIES = 3


def joined(seed, repeats):
    """Every model run's steps as one run, `repeats` times over, with no two pages alike."""
    runs = models()[:12]
    steps = [
        step | {"url": f"{step['url']}#{turn}", "text": f"{step.get('text', '')}\nvisit {seed} {turn}"}
        for turn in range(repeats)
        for run in runs
        for step in run["steps"]
    ]
    return runs[-1] | {"steps": steps}


SHAPES = {
    "steps, generated": lambda seed, times: generated_run(seed, steps=100 * times),
    "text, generated": lambda seed, times: generated_run(seed, items=450 * times),
    "steps, joined runs": joined,
}


def measure(shape, times):
    hansel.audit(generated_run(-1))  # Imports and compiles what any run needs.
    seconds = []
    for seed in range(TRIES):
        log = json.dumps(SHAPES[shape](seed, times)).encode()
        gc.collect()
        started = time.process_time()
        hansel.audit(log)
        seconds.append(time.process_time() - started)
    log = json.dumps(SHAPES[shape](TRIES, times)).encode()
    tracemalloc.start()
    hansel.audit(log)
    return len(log), min(seconds), tracemalloc.get_traced_memory()[1]


def main():
    print(f"Joined runs come from {origin()}. Target: at most 12 times the time and the memory.")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as fresh:
        for shape in SHAPES:
            small, large = (fresh.submit(measure, shape, times).result() for times in (1, 10))
            print(
                f"10 times the {shape}: {large[1] / small[1]:.1f} times the time, {large[2] / small[2]:.1f} the memory"
            )
            for size, seconds, memory in (small, large):
                print(f"  {size / 1e6:5.2f} MB of log: {seconds:6.3f} s, {memory / 1e6:6.1f} MB", flush=True)


if __name__ == "__main__":
    main()
