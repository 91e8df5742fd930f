"""Makes the frozen copy of a page and of the frames in it."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress

from playwright.async_api import Error, Frame, Response

from hansel.contracts.base import storable
from hansel_replayer.browser import library
from hansel_replayer.browser.session import Session
from hansel_replayer.freeze.document import DocumentWriter
from hansel_replayer.freeze.looks import Look
from hansel_replayer.freeze.styles import Inliner, Resource

_MAX_RESOURCES = 600
_AT_ONCE = 8


async def freeze_page(session: Session, looks: Mapping[str, Look], max_bytes: float) -> tuple[bytes, bytes | None]:
    """The screenshot and the copy."""
    if any((await session.ask_frames("loadLazyImages")).values()):
        await session.settle_after_action()
    return await asyncio.gather(session.screenshot(), _copy(session, looks, max_bytes))


async def _copy(session: Session, looks: Mapping[str, Look], max_bytes: float) -> bytes | None:
    """The page as one inert HTML file; None if it cannot be had within `max_bytes`."""
    frames = session.frames
    for number, frame in enumerate(frames[1:], start=1):
        with suppress(Error):  # A frame that has gone is left empty.
            await library.call(await frame.frame_element(), "numberFrame", number)
    answers = await session.ask_frames("copyPage", max_bytes)
    trees = {frame: tree for frame, tree in answers.items() if isinstance(tree, str)}
    if frames[0] not in trees:
        return None
    inliner = Inliner(await _loaded(session, max_bytes), max_bytes - sum(map(len, trees.values())))

    def write(frame: Frame) -> str:
        inner = {
            number: write(child)
            for number, child in enumerate(frames)
            if child.parent_frame is frame and child in trees
        }
        try:
            return DocumentWriter(inliner, looks, inner).write(json.loads(trees[frame]))
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            return ""  # The page's scripts have changed the built-ins that copying.js relies on.

    copy = storable(await asyncio.to_thread(write, frames[0])).encode()
    return copy if 0 < len(copy) <= max_bytes else None


async def _loaded(session: Session, max_bytes: float) -> dict[str, Resource]:
    """The bytes that the browser has already fetched, style sheets first. Nothing is asked for a second time."""
    responses = sorted(
        session.traffic.resources.items(), key=lambda item: item[1].request.resource_type != "stylesheet"
    )
    waiting = iter(responses[:_MAX_RESOURCES])
    loaded: dict[str, Resource] = {}

    async def fetch() -> None:
        nonlocal max_bytes
        for url, response in waiting:
            if not session.traffic.is_pending(response.request) and _declared_size(response) < max_bytes:
                with suppress(Error):  # The browser may have let go of it.
                    body = await response.body()
                    max_bytes -= len(body)
                    loaded[url] = Resource(
                        response.headers.get("content-type", "").partition(";")[0], body, response.url
                    )

    await asyncio.gather(*(fetch() for _ in range(_AT_ONCE)))
    return loaded


def _declared_size(response: Response) -> int:
    size = response.headers.get("content-length", "")
    return int(size) if size.isdecimal() else 0
