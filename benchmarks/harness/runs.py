"""Distinct runs, so that no cache or deduplication flatters a figure."""

import itertools
import json
import random
import secrets
from pathlib import Path

REAL_RUNS = Path(__file__).resolve().parents[3] / "shared" / "evidence-bench" / "runs"

_SYLLABLES = ["ba", "co", "del", "fi", "gor", "ha", "ji", "ka", "lum", "mo", "nor", "pe", "ra", "sil", "tu", "ven"]


def origin():
    return "../shared/evidence-bench/runs" if REAL_RUNS.is_dir() else "generated runs (../shared is absent)"


def models():
    """The runs that the others are made from."""
    if REAL_RUNS.is_dir():
        return [json.loads(path.read_bytes()) for path in sorted(REAL_RUNS.iterdir())]
    return [generated_run(seed) for seed in range(40)]


def distinct_runs(made_from=None):
    """An endless supply, in which no two runs share a task or the text of a page."""
    for model in itertools.cycle(made_from or models()):
        mark = secrets.token_hex(6)
        steps = [
            step | {"text": f"{step['text']}\nvisit {mark}"} if step.get("text") else step for step in model["steps"]
        ]
        yield model | {"id": mark, "task": f"{model['task']} (request {mark})", "steps": steps}


def distinct_bodies(count, made_from=None):
    return [json.dumps(run).encode() for run in itertools.islice(distinct_runs(made_from), count)]


def generated_run(seed, steps=9, items=45):
    """A search through a made-up shop, about 32 KB long at the defaults, whose answer is on its last page."""
    chance = random.Random(seed)

    def word():
        return "".join(chance.choices(_SYLLABLES, k=3)).title()

    pages = []
    for number in range(steps):
        stock = [(f"{word()} {word()} lamp", chance.randint(10, 900)) for _ in range(items)]
        lines = [
            f"{name}\n${price}\n{chance.randint(30, 50) / 10} stars\nShips from {word()} in 3 days"
            for name, price in stock
        ]
        pages.append(
            {
                "url": f"https://shop.example/lamps?page={number}",
                "title": f"Lamps, page {number}",
                "text": "\n".join(lines),
                "reasoning": "The lamp is not on this page, so I go on.",
                "actions": [{"type": "click", "target": {"role": "link", "name": "Next"}}],
            }
        )
    name, price = chance.choice(stock)
    return {
        "format": "hansel.trajectory/1",
        "task": f"What does the {name} cost?",
        "answer": f"The {name} costs ${price}.",
        "agent": {"name": "generated"},
        "steps": pages,
    }
