"""The JavaScript in `scripts/`, which runs in every frame before the page's own, and the way to call it."""

from functools import cache
from importlib.resources import files
from typing import Any

from playwright.async_api import ElementHandle, Frame

_PARTS = (
    "natives",
    "activity",
    "dom",
    "reading",
    "targets",
    "banners",
    "scrolling",
    "highlights",
    "copying",
    "exports",
)
_IN_FRAME = "([name, ...given]) => window.__hansel[name](...given)"
_ON_ELEMENT = "(element, [name, ...given]) => window.__hansel[name](element, ...given)"


@cache
def source() -> str:
    """All the parts as one script, in a scope of their own."""
    folder = files(__package__) / "scripts"
    scripts = [files("hansel") / "input_roles.js", *(folder / f"{part}.js" for part in _PARTS)]
    body = "\n".join(script.read_text(encoding="utf-8") for script in scripts)
    return f"(() => {{\n'use strict';\nif (window.__hansel) return;\n{body}\n}})();"


async def call(scope: Frame | ElementHandle, function: str, *arguments: object) -> Any:
    """The result of one exported function. An element is passed to it as the first argument."""
    return await scope.evaluate(_IN_FRAME if isinstance(scope, Frame) else _ON_ELEMENT, [function, *arguments])


async def call_for_element(scope: Frame | ElementHandle, function: str, *arguments: object) -> ElementHandle | None:
    """Like `call`, for a function that returns an element or null."""
    script = _IN_FRAME if isinstance(scope, Frame) else _ON_ELEMENT
    return (await scope.evaluate_handle(script, [function, *arguments])).as_element()
