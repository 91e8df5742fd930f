"""The scripts that run inside the agent's pages."""

import json
from functools import cache
from importlib.resources import files


@cache
def reader() -> str:
    """A function that gives a frame's address, title and text, and the secrets in its fields."""
    return f"(root, mask) => {{{_source('elements.js')}{_source('read.js')} return read(root, mask); }}"


def watcher(binding: str) -> str:
    """A statement that reports a frame's actions to the exposed function named `binding`."""
    return f"(() => {{{_source('elements.js')}{_source('watch.js')} watch({json.dumps(binding)}); }})()"


def _source(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
