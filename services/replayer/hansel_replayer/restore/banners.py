"""Sends away consent banners and prompts that the agent never met, or met in another form."""

import re
from contextlib import suppress

from playwright.async_api import ElementHandle, Error

from hansel_replayer.browser import library
from hansel_replayer.browser.session import Session
from hansel_replayer.restore import harm
from hansel_replayer.restore.descriptions import Wanted
from hansel_replayer.restore.locating import inspect

_ANSWER_TO_BANNER = re.compile(
    r"\b(accept|allow|reject|decline|manage)\b.*\bcookies|^consent$"
    r"|^(i )?(accept|agree|allow|reject|decline|refuse|deny)( all| and \w+| & \w+)?$"
    r"|^(got it|ok|okay|close|dismiss|no,? thanks"
    r"|not now|[×✕x])$|only (necessary|essential)|(necessary|essential)( cookies)? only"
    r"|akzeptieren|ablehnen|zustimmen|accepter|refuser|aceptar|rechazar|accetta",
    re.IGNORECASE,
)
_MAX_BANNERS = 3
_CLICK_MS = 2000


def answers_banner(clues: Wanted) -> bool:
    """Whether a logged click only dealt with a banner, and so is not missed if today's page has none."""
    return any(_ANSWER_TO_BANNER.search(name) for name in clues.names)


async def dismiss_banners(session: Session) -> None:
    for _ in range(_MAX_BANNERS):
        frame = next(
            (frame for frame, found in (await session.ask_frames("hasBanner", session.spared)).items() if found), None
        )
        if frame is None:
            return
        with suppress(Error):
            await _press(session, await library.call_for_element(frame, "bannerButton", session.spared))


async def uncover(session: Session, element: ElementHandle) -> None:
    """Closes a pop-up that lies over `element`."""
    with suppress(Error):
        await _press(session, await library.call_for_element(element, "coverButton"))


async def _press(session: Session, button: ElementHandle | None) -> None:
    if button is None:
        return
    await library.call(button, "noteTried")
    control = await inspect(button)
    # A consent page posts its answer, which is harmless in a form that holds nothing but tick boxes.
    if control.form and all(field.type in ("checkbox", "radio") for field in control.form.fields):
        control.form = None
    control.at_counter = False
    if not harm.click_harm(control):
        await button.click(timeout=_CLICK_MS)
        await session.settle_after_action()
