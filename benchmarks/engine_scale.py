"""Time and memory of the local engine on a run, and on one ten times its size.

    python -m benchmarks.engine_scale

Every page of a run differs, and shows the answer's item among others, so that no step can be skipped.
"""

import gc
import sys
import time
import tracemalloc
from collections.abc import Callable
from random import Random

from hansel.contracts.trajectory import Action, Step, Target, Trajectory
from hansel_extractor.local.engine import LocalEngine

TARGET = 12
ROUNDS = 3
TASK = "Find the cheapest kettle under $60 in Valdera, rated above 4 stars, for June 4."
ANSWER = "The Brisk Steel Kettle costs $34.99, is rated 4.5 stars from 212 reviews, and is made by Marlow Ironworks."
ITEM = "Brisk Steel Kettle\n4.5 out of 5 stars\n212 reviews\n$34.99\nMade by Marlow Ironworks"


def listing(random: Random, entries: int) -> str:
    names = (
        "".join(random.choices("bdgklmnprst", k=2)).title() + random.choice(("ine", "ora", "ix"))
        for _ in range(entries)
    )
    others = [
        f"[{n}]<a {name} Kettle/>\n{random.randint(30, 49) / 10} out of 5 stars\n{random.randint(2, 900)} reviews\n"
        f"${random.randint(2000, 9000) / 100:.2f}"
        for n, name in enumerate(names)
    ]
    return "\n".join(["Sort by: Featured", *others[: entries // 2], ITEM, *others[entries // 2 :], "Next"])


def run_of(steps: int, entries: int, address: Callable[[int], str]) -> Trajectory:
    random = Random(1)
    actions = [Action(type="click", target=Target(name="Next"))]
    made = [
        Step(url=f"https://shop.example/{address(n)}", text=listing(random, entries), actions=actions)
        for n in range(steps)
    ]
    return Trajectory(task=TASK, answer=ANSWER, steps=made)


SHAPES: dict[str, Callable[[int], Trajectory]] = {
    "1,000 to 10,000 steps, a page each": lambda times: run_of(
        1000 * times, 3, lambda n: f"s?q=Brisk+Steel+Kettle&page={n}"
    ),
    "1,000 to 10,000 steps on one page": lambda times: run_of(1000 * times, 3, lambda _: "s?q=kettle"),
    "0.1 to 1 MB of text on each of 2 pages": lambda times: run_of(2, 1700 * times, lambda n: f"s?q=kettle&page={n}"),
}


def seconds(run: Trajectory) -> float:
    gc.collect()
    started = time.process_time()
    LocalEngine().examine(run)
    return time.process_time() - started


def peak_bytes(run: Trajectory) -> int:
    tracemalloc.start()
    LocalEngine().examine(run)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main() -> None:
    ratios = []
    for name, make in SHAPES.items():
        runs = make(1), make(10)
        small, large = map(min, zip(*([seconds(run) for run in runs] for _ in range(ROUNDS)), strict=True))
        least, most = map(peak_bytes, runs)
        ratios += [large / small, most / least]
        print(
            f"{name:40} CPU {small:5.2f} to {large:5.2f} s, {large / small:4.1f} times;"
            f" memory {least / 1e6:4.0f} to {most / 1e6:4.0f} MB, {most / least:4.1f} times"
        )
    sys.exit(max(ratios) > TARGET)


if __name__ == "__main__":
    main()
