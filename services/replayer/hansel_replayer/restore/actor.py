"""Performs one logged action on today's page, unless it would do harm."""

import re
from contextlib import suppress

from playwright.async_api import ElementHandle, Error
from playwright.async_api import TimeoutError as PlaywrightTimeoutError

from hansel.contracts.trajectory import MASK
from hansel_replayer.browser import library
from hansel_replayer.browser.session import Session
from hansel_replayer.restore import banners, harm, scrolling
from hansel_replayer.restore.choosing import name_fit
from hansel_replayer.restore.descriptions import Wanted, wanted
from hansel_replayer.restore.locating import locate
from hansel_replayer.restore.plan import Move
from hansel_replayer.restore.stops import ActionFailedError, RefusedError

_KEYS = {
    key.lower(): key
    for key in ("Enter", "Escape", "Tab", "Space", "Backspace", "Home", "End", "PageUp", "PageDown", "Control+a")
} | {"return": "Enter", "\n": "Enter", "esc": "Escape", " ": "Space", "ctrl+a": "Control+a"} | {
    prefix + way.lower(): f"Arrow{way}" for way in ("Up", "Down", "Left", "Right") for prefix in ("", "arrow")
}  # fmt: skip
_OFF = ("false", "off", "no", "0", "unchecked", "uncheck")
_FIRST_TRY_MS = 1500


class Actor:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._timeout = session.patience * 1000

    async def perform(self, move: Move, leads_to: str = "") -> None:
        """Does `move`, which works a control or scrolls, and waits for the page to react."""
        try:
            await self._perform(move, leads_to)
        except PlaywrightTimeoutError:
            raise ActionFailedError("the element is disabled or covered") from None
        except Error as error:
            if self._session.lost.is_set():
                raise
            raise ActionFailedError(error.message.splitlines()[0].rpartition(": ")[2][:200]) from None

    async def press(self, key: str, element: ElementHandle | None = None) -> None:
        pressed = _KEYS.get((key.strip() or key).lower().replace("_", ""))
        if pressed is None:
            raise RefusedError("that key may be a shortcut for anything")
        element = element or await self._focused()
        control = await _control(element)
        if pressed in ("Enter", "Space"):
            await self._check_activation(element, control, pressed)
        await element.focus()
        await self._session.page.keyboard.press(pressed)
        await self._session.settle_after_action()

    async def _perform(self, move: Move, leads_to: str) -> None:
        kind, value, clues = move.action.type, move.action.value, wanted(move.action.target)
        if kind in ("type", "search", "select", "press") and MASK in (value or ""):
            raise RefusedError(harm.TYPES_SECRET)
        if kind == "click" and banners.answers_banner(clues):
            if element := await self._find_now(clues, move, leads_to):
                await self._click(element)
            return
        await banners.dismiss_banners(self._session)
        if kind == "scroll":
            await scrolling.scroll(self._session, value, None if clues.is_blank else await self._find_now(clues, move))
        elif kind == "press":
            await self.press(value or "Enter", None if clues.is_blank else await self._find(clues, move))
        else:
            await self._work(await self._find(clues, move, leads_to), kind, value)

    async def _work(self, element: ElementHandle, kind: str, value: str | None) -> None:
        if kind == "click":
            return await self._click(element)
        field = await library.call_for_element(element, "fieldOf") or element
        if kind == "select":
            await self._select(field, value or "")
        elif kind == "check":
            if await library.call(field, "isOn") != ((value or "true").lower() not in _OFF):
                await self._click(field)
        else:
            await self._type(field, value or "", submit=kind == "search" or (value or "").endswith("\n"))

    async def _find_now(self, clues: Wanted, move: Move, leads_to: str = "") -> ElementHandle | None:
        return await locate(self._session, clues, move.action.type, leads_to=leads_to, logged_text=move.logged_text)

    async def _find(self, clues: Wanted, move: Move, leads_to: str = "") -> ElementHandle:
        if element := await self._find_now(clues, move, leads_to):
            return element
        if clues.is_blank:
            raise ActionFailedError("the log does not say which element it was")
        async for _ in self._session.chances():
            await banners.dismiss_banners(self._session)
            if element := await self._find_now(clues, move, leads_to):
                return element
        raise ActionFailedError("no element on today's page matches it")

    async def _click(self, element: ElementHandle) -> None:
        control = await _control(element)
        if reason := harm.click_harm(control):
            raise RefusedError(reason)
        face = await library.call_for_element(element, "faceOf") or element
        await banners.uncover(self._session, face)
        # Waiting for the click's own navigation is left to `settle`, so a time-out here means no click was made.
        try:
            await face.click(timeout=_FIRST_TRY_MS, no_wait_after=True)
        except PlaywrightTimeoutError:
            await banners.dismiss_banners(self._session)
            await banners.uncover(self._session, face)
            if control.role in ("checkbox", "radio") and await element.is_enabled():
                await element.dispatch_event("click")  # A styled tick box often lies under its own decoration.
            else:
                await face.click(timeout=self._timeout, no_wait_after=True)
        await self._session.settle_after_action()

    async def _type(self, field: ElementHandle, text: str, submit: bool) -> None:
        control = await _control(field)
        if control.secret:
            raise RefusedError("the field is for a password or a card")
        text = text.rstrip("\n")
        if control.type in ("", "text", "search") and text and text[-1].isascii() and text[-1].isprintable():
            # The last character is a real keystroke, for pages that listen to keys and not to input.
            await field.fill(text[:-1], timeout=self._timeout)
            await self._session.page.keyboard.type(text[-1])
        else:
            await field.fill(text, timeout=self._timeout)
        await self._session.settle_after_action()
        if submit:
            await self.press("Enter", field)

    async def _select(self, field: ElementHandle, choice: str) -> None:
        control = await _control(field)
        if control.secret:
            raise RefusedError("the field is for a password or a card")
        if control.tag != "select":
            return await self._select_in_widget(field, choice)
        options: list[list[str]] = await library.call(field, "optionsOf")
        fits = [max(name_fit(choice, label), 99 * (choice == value)) for label, value in options]
        if not any(fits):
            raise ActionFailedError("the list no longer has that option")
        best = [index for index, fit in enumerate(fits) if fit == max(fits)]
        if len({options[index][1] for index in best}) > 1:
            raise ActionFailedError(f"{len(best)} options match it equally well")
        await field.select_option(index=best[0], force=True, timeout=self._timeout)
        await self._session.settle_after_action()

    async def _select_in_widget(self, widget: ElementHandle, choice: str) -> None:
        clues = Wanted(role="option", names=[choice])
        await self._click(widget)
        async for _ in self._session.chances():
            if option := await locate(self._session, clues, "click"):
                return await self._click(option)
        raise ActionFailedError("the list no longer has that option")

    async def _check_activation(self, element: ElementHandle, control: harm.Control, key: str) -> None:
        if control.secret:
            raise RefusedError("the field is for a password or a card")
        editable = await library.call(element, "isEditable")
        reason = None if editable or control.tag in ("body", "html") else harm.click_harm(control)
        if key == "Enter" and control.tag in ("input", "textarea", "select") and control.form:
            reason = reason or harm.submission_harm(control.form)
        elif key == "Enter" and editable and re.search(r"message|comment|reply|chat", " ".join(control.names), re.I):
            reason = None if re.search("search", " ".join(control.names), re.I) else "it would send or publish"
        if reason:
            raise RefusedError(reason)

    async def _focused(self) -> ElementHandle:
        frame = self._session.page.main_frame
        while True:
            element = await library.call_for_element(frame, "focusedElement")
            if element is None:
                raise ActionFailedError("the page is empty")
            inner = None
            with suppress(Error):
                inner = await element.content_frame()
            if inner is None:
                return element
            frame = inner


async def _control(element: ElementHandle) -> harm.Control:
    return harm.Control.model_validate(await library.call(element, "consequences"))
