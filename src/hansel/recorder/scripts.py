"""The scripts that run inside the agent's pages."""

import json
from functools import cache
from importlib.resources import files


@cache
def reader() -> str:
    """A function that gives a frame's address, title and text, and the secrets in its fields."""
    return f"(root, mask) => {{{_source('read.js')} return read(root, mask); }}"


def watcher(binding: str) -> str:
    """A statement that reports a frame's actions to the exposed function named `binding`."""
    return f"(() => {{{_source('watch.js')} watch({json.dumps(binding)}); }})()"


def _source(name: str) -> str:
    """The script `name`, after those that it builds on."""
    scripts = [files("hansel") / "input_roles.js", files(__package__) / "elements.js", files(__package__) / name]
    return "".join(script.read_text(encoding="utf-8") for script in scripts)
