"""Looks for a logged element in every frame and shadow root of today's page."""

import json
from contextlib import suppress

from playwright.async_api import ElementHandle, Error, Frame
from pydantic import ValidationError

from hansel.markup import readable
from hansel_replayer.browser import library
from hansel_replayer.browser.session import Session
from hansel_replayer.check.reading import read_page
from hansel_replayer.check.words import same_order
from hansel_replayer.restore.choosing import Candidate, best_candidates, is_positional
from hansel_replayer.restore.descriptions import Wanted
from hansel_replayer.restore.harm import Control
from hansel_replayer.restore.stops import ActionFailedError

_HOVER_MS = 2000
_AMONG_SELECTED = "(selected, phrases) => window.__hansel.candidates(selected, phrases)"


async def locate(
    session: Session, clues: Wanted, kind: str, *, leads_to: str = "", logged_text: str | None = None
) -> ElementHandle | None:
    """The one element that fits `clues` at this moment, or None. It never guesses between several."""
    if clues.is_blank and kind not in ("type", "select"):
        return None
    frames = session.frames
    candidates = [c for number, frame in enumerate(frames) for c in await _candidates(frame, number, clues)]
    best = best_candidates(clues, kind, candidates, leads_to)
    if len(best) > 1 and logged_text and is_positional(clues.selector):
        # A position tells twins apart only while the page still lists the same things in the same order.
        placed = [candidate for candidate in best if candidate.selected]
        if len(placed) == 1 and same_order(readable(logged_text), (await read_page(session)).text):
            best = placed
    if len(best) > 1:
        raise ActionFailedError(f"{len(best)} elements match it equally well")
    return await library.call_for_element(frames[best[0].frame], "offeredElement", best[0].index) if best else None


async def unfold(session: Session, clues: Wanted) -> None:
    """Shows an element that lies in a folded section, or in a menu that opens under the pointer."""
    for frame in session.frames:
        with suppress(Error):
            if menu := await library.call_for_element(frame, "unfold", clues.names):
                await menu.hover(timeout=_HOVER_MS)
                await session.settle_after_action()


async def focused_element(session: Session) -> ElementHandle:
    """Where a key would go, in whichever frame that is."""
    frame = session.page.main_frame
    while element := await library.call_for_element(frame, "focusedElement"):
        if (inner := await element.content_frame()) is None:
            return element
        frame = inner
    raise ActionFailedError("the page is empty")


async def inspect(element: ElementHandle) -> Control:
    """What working `element` would set off."""
    try:
        return Control.model_validate(await library.call(element, "consequences"))
    except ValidationError:
        raise ActionFailedError("the element could not be examined") from None


async def _candidates(frame: Frame, number: int, clues: Wanted) -> list[Candidate]:
    found = None
    if selector := clues.selector:
        with suppress(Error):  # A selector that does not parse is only one clue fewer.
            locator = frame.locator(_with_engine(selector))
            found = await locator.evaluate_all(_AMONG_SELECTED, clues.names)
    with suppress(Error):
        found = found or await library.call(frame, "candidates", [], clues.names)
    return [Candidate(number, index, **fields) for index, fields in enumerate(json.loads(found or "[]"))]


def _with_engine(selector: str) -> str:
    if selector.startswith("html/"):
        return f"xpath=/{selector}"
    return f"xpath={selector}" if selector.startswith(("/", "(/", "./")) else selector
