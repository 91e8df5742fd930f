"""Reads what a tab shows: its text, through frames and shadow roots, and a picture."""

import base64
import contextlib
from typing import Any

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Frame, Page

from hansel.contracts.trajectory import MASK, Step
from hansel.recorder import scripts
from hansel.recorder.flavours import settled

_PAGE_TIMEOUT_MS = 15_000
_FRAME_TIMEOUT_MS = 3_000
_JPEG_QUALITY = 70


async def look_at(page: Page, *, screenshot: bool) -> tuple[Step, list[str]]:
    """A step, and the secrets in the page's fields. A page that cannot be read gives a step with an `error`."""
    try:
        readings = await _read_frames(page)
    except PlaywrightError as error:
        return Step(url=page.url, error=f"The page could not be read: {_first_line(error)}"), []
    main = readings[page.main_frame]
    text = "\n".join(reading["text"] for reading in readings.values() if reading["text"])
    step = Step(url=main["url"], title=main["title"], text=text)
    if screenshot:
        covered = [frame.locator(selector) for frame, reading in readings.items() for selector in reading["legible"]]
        try:
            picture = await settled(
                page.screenshot(type="jpeg", quality=_JPEG_QUALITY, scale="css", mask=covered, timeout=_PAGE_TIMEOUT_MS)
            )
            step.screenshot = f"data:image/jpeg;base64,{base64.b64encode(picture).decode()}"
        except PlaywrightError as error:
            step.error = f"No screenshot could be taken: {_first_line(error)}"
    return step, [secret for reading in readings.values() for secret in reading["secrets"]]


async def evaluate(frame: Frame, function: str, argument: object = None) -> Any:
    """Unlike `Frame.evaluate`, gives up on a frame that never loads."""
    timeout = _FRAME_TIMEOUT_MS if frame.parent_frame else _PAGE_TIMEOUT_MS
    return await settled(frame.locator(":root").evaluate(function, argument, timeout=timeout))


async def _read_frames(page: Page) -> dict[Frame, Any]:
    try:
        readings = {page.main_frame: await _read_when_parsed(page)}
    except PlaywrightError:
        # The page may have moved on by itself in the middle of the reading.
        readings = {page.main_frame: await _read_when_parsed(page)}
    for frame in page.frames:
        # A lazy frame has no address until it is scrolled to, and an advert's may vanish at any time.
        if frame.parent_frame and frame.url:
            with contextlib.suppress(PlaywrightError):
                owner = await settled(frame.frame_element())
                if await settled(owner.is_visible()):
                    readings[frame] = await evaluate(frame, scripts.reader(), MASK)
    return readings


async def _read_when_parsed(page: Page) -> Any:
    await settled(page.wait_for_load_state("domcontentloaded", timeout=_PAGE_TIMEOUT_MS))
    return await evaluate(page.main_frame, scripts.reader(), MASK)


def _first_line(error: PlaywrightError) -> str:
    return error.message.partition("\n")[0]
