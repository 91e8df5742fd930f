"""Repeats a logged scroll: to a position, by some screens or pixels, or to some words."""

import re

from playwright.async_api import ElementHandle

from hansel_replayer.browser import library
from hansel_replayer.browser.session import Session
from hansel_replayer.check.reading import read_page

_POSITION = re.compile(r"\s*(\d+(?:\.\d+)?)\s*,\s*(\d+(?:\.\d+)?)\s*")
_AMOUNT = re.compile(r"\s*(up|down)?\s*(-?\d+(?:\.\d+)?)?\s*(px|pixels?|pages?|screens?)?\s*", re.IGNORECASE)
_ENDS = {"top": 0, "start": 0, "home": 0, "bottom": 10**8, "end": 10**8}
_MOST_SCREENS = 20
_MAX_LOADS = 40


def is_position(value: str | None) -> bool:
    return bool(value and _POSITION.fullmatch(value))


def movement(value: str | None) -> dict[str, float] | None:
    """The argument of `scrollBox` in scrolling.js for a logged `value`; None if it is words to scroll to."""
    value = value or "down"
    if position := _POSITION.fullmatch(value):
        return {"x": float(position[1]), "y": float(position[2])}
    if value.lower() in _ENDS:
        return {"y": _ENDS[value.lower()]}
    if not (match := _AMOUNT.fullmatch(value)):
        return None
    amount = float(match[2] or 1)
    in_pixels = match[3].lower().startswith(("px", "pi")) if match[3] else abs(amount) > _MOST_SCREENS
    return {"pixels" if in_pixels else "screens": -abs(amount) if (match[1] or "").lower() == "up" else amount}


async def scroll(session: Session, value: str | None, element: ElementHandle | None) -> None:
    if element and not value:
        await element.scroll_into_view_if_needed(timeout=session.patience * 1000)
    elif move := movement(value):
        await _move(session, move, element, until_there=is_position(value))
    else:
        for frame in (await read_page(session)).frames:
            if found := re.search(re.escape(value or ""), frame.shown, re.IGNORECASE):
                await library.call(frame.frame, "reveal", *frame.in_utf16(found.span()))
                break
    await session.settle_after_action()


async def _move(session: Session, move: dict[str, float], element: ElementHandle | None, until_there: bool) -> None:
    """A position far down an endless list exists only once each part before it has loaded."""
    previous = None
    for _ in range(_MAX_LOADS):
        reached = await library.call(element or session.page.main_frame, "scrollBox" if element else "scrollPage", move)
        if not until_there or reached >= move["y"] - 1 or reached == previous:
            return
        previous = reached
        await session.settle_after_action()
