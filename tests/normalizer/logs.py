"""Small logs to test with, and short ways to read them."""

import io
import json
from pathlib import Path

from hansel.contracts.trajectory import Trajectory, group_pages
from hansel.settings import Settings
from hansel_normalizer.reading import Problem, ReadOptions, read_runs

SAMPLES = Path(__file__).parent / "samples"
URL = "https://shop.example/kettles"
TASK = "What does the Fjord kettle cost?"
ANSWER = "The Fjord kettle costs $24.50."
SETTINGS = Settings()


class Unseekable(io.RawIOBase):
    """Like a pipe: no seeking, and at most `step` bytes a read."""

    def __init__(self, data, step=1 << 30):
        self.inner, self._step = io.BytesIO(data), step

    def read(self, size=-1):
        return self.inner.read(min(size, self._step))


def encode(log):
    return log if isinstance(log, bytes) else json.dumps(log).encode()


def lines(*records):
    return b"".join(encode(record) + b"\n" for record in records)


def read(log, options=None, **settings):
    """The runs and the problems in some bytes, or in a value written as JSON."""
    chosen = SETTINGS.model_copy(update=settings)
    found = list(read_runs(Unseekable(encode(log)), "log", chosen, options or ReadOptions()))
    return [run for run in found if isinstance(run, Trajectory)], [it for it in found if isinstance(it, Problem)]


def read_one(log, options=None, **settings):
    runs, problems = read(log, options, **settings)
    assert problems == []
    [run] = runs
    return run


def own(*steps, **fields):
    return {"format": "hansel.trajectory/1", "steps": list(steps), **fields}


def chat(*exchanges, answer=ANSWER):
    """OpenAI messages, from `(tool, arguments, reply)` for each call."""
    messages = [{"role": "user", "content": TASK}]
    for index, (tool, arguments, reply) in enumerate(exchanges):
        call = {"id": f"c{index}", "type": "function", "function": {"name": tool, "arguments": json.dumps(arguments)}}
        messages.append({"role": "assistant", "content": None, "tool_calls": [call]})
        messages.append({"role": "tool", "tool_call_id": f"c{index}", "content": reply})
    return [*messages, {"role": "assistant", "content": answer}]


def shown(run, field="text"):
    """The text of each address that has any."""
    texts = {}
    for page in group_pages(run.steps):
        for text in filter(None, (getattr(run.steps[index], field) for index in page.steps)):
            texts[page.url] = f"{texts[page.url]}\n{text}" if page.url in texts else text
    return texts


def actions(run, *kinds):
    return [action for step in run.steps for action in step.actions if action.type in kinds]
