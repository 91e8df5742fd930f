"""Performs one logged action on today's page, unless it would do harm."""

from playwright.async_api import ElementHandle, Error
from playwright.async_api import TimeoutError as PlaywrightTimeoutError

from hansel.contracts.trajectory import MASK
from hansel_replayer.browser import library
from hansel_replayer.browser.session import Session
from hansel_replayer.restore import banners, deeds, harm, scrolling
from hansel_replayer.restore.choosing import name_fit
from hansel_replayer.restore.descriptions import Wanted, wanted
from hansel_replayer.restore.locating import focused_element, inspect, locate, unfold
from hansel_replayer.restore.plan import Move
from hansel_replayer.restore.stops import ActionFailedError, RefusedError

_PLAIN_KEYS = ("Enter", "Escape", "Tab", "Space", "Backspace", "Home", "End", "PageUp", "PageDown", "Control+a")
_KEYS = (
    {key.lower(): key for key in _PLAIN_KEYS}
    | {"return": "Enter", "\n": "Enter", "esc": "Escape", " ": "Space", "ctrl+a": "Control+a"}
    | {prefix + way.lower(): f"Arrow{way}" for way in ("Up", "Down", "Left", "Right") for prefix in ("", "arrow")}
)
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
            raise ActionFailedError(error.message.splitlines()[0].rpartition(": ")[2][:200]) from None

    async def _perform(self, move: Move, leads_to: str) -> None:
        kind, value, clues = move.action.type, move.action.value, wanted(move.action.target)
        if MASK in (value or ""):
            raise RefusedError(harm.TYPES_SECRET)
        if kind == "click" and banners.answers_banner(clues) and await self._answer_banner(clues, move):
            return
        await banners.dismiss_banners(self._session)
        if kind == "scroll":
            await scrolling.scroll(self._session, value, await self._find_now(clues, move))
        elif kind == "press":
            element = await (focused_element(self._session) if clues.is_blank else self._find(clues, move))
            await self._press(element, value or "Enter")
        else:
            await self._work(move, clues, leads_to)

    async def _answer_banner(self, clues: Wanted, move: Move) -> bool:
        """Gives the agent's own answer to a banner. Returns whether that is dealt with, or has no banner to answer."""
        try:
            element = await self._find_now(clues, move)
        except ActionFailedError:
            return False
        if element:
            await self._click(element)
        return True

    async def _work(self, move: Move, clues: Wanted, leads_to: str) -> None:
        """Finds the element and works it; once more if the page redrew it in between, which leaves nothing done."""
        for is_last_try in (False, True):
            element = await self._find(clues, move, leads_to)
            try:
                return await self._apply(element, move.action.type, move.action.value or "")
            except Error as error:
                if is_last_try or "not attached" not in error.message:
                    raise
        return None

    async def _apply(self, element: ElementHandle, kind: str, value: str) -> None:
        field = element if kind == "click" else await library.call_for_element(element, "fieldOf") or element
        if kind == "select":
            await self._select(field, value)
        elif kind in ("type", "search"):
            await self._type(field, value.rstrip("\n"))
            if kind == "search" or value.endswith("\n"):
                await self._press(field, "Enter")
        elif kind == "click" or await library.call(field, "isOn") != (value.lower() not in _OFF):
            await self._click(field)

    async def _find_now(self, clues: Wanted, move: Move, leads_to: str = "") -> ElementHandle | None:
        return await locate(self._session, clues, move.action.type, leads_to=leads_to, logged_text=move.logged_text)

    async def _find(self, clues: Wanted, move: Move, leads_to: str = "") -> ElementHandle:
        if element := await self._find_now(clues, move, leads_to):
            return element
        if clues.is_blank:
            raise ActionFailedError("the log does not say which element it was")
        await unfold(self._session, clues)
        async for _ in self._session.chances():
            await banners.dismiss_banners(self._session)
            if element := await self._find_now(clues, move, leads_to):
                return element
        raise ActionFailedError("no element on today's page matches it")

    async def _click(self, element: ElementHandle) -> None:
        control = await inspect(element)
        _refuse(harm.click_harm(control))
        face = await library.call_for_element(element, "faceOf") or element
        await banners.uncover(self._session, face)
        # The click's own navigation is left to `settle`, so that a time-out means that it could not be made.
        try:
            await face.click(timeout=_FIRST_TRY_MS, trial=True)
        except PlaywrightTimeoutError:
            await banners.dismiss_banners(self._session)
            await banners.uncover(self._session, face)
            if control.role in ("checkbox", "radio") and await element.is_enabled():
                await element.dispatch_event("click")  # A styled tick box often lies under its own decoration.
                await self._session.settle_after_action()
                return
        await face.click(timeout=self._timeout, no_wait_after=True)
        await self._session.settle_after_action()

    async def _press(self, element: ElementHandle, logged_key: str) -> None:
        key = _KEYS.get((logged_key.strip() or logged_key).lower().replace("_", ""))
        if key is None:
            raise RefusedError("that key may be a shortcut for anything")
        if key in ("Enter", "Space"):
            _refuse(harm.key_harm(await inspect(element), key))
        await element.focus()
        await self._session.page.keyboard.press(key)
        await self._session.settle_after_action()

    async def _type(self, field: ElementHandle, text: str) -> None:
        control = await inspect(field)
        _refuse(harm.SECRET_FIELD if control.secret else None)
        await banners.uncover(self._session, field)
        # The last character is a real keystroke, for pages that listen to keys and not to input.
        keyed = control.type in ("", "text", "search") and text[-1:].isascii() and text[-1:].isalnum()
        await field.fill(text[:-1] if keyed else text, timeout=self._timeout)
        if keyed:
            await self._session.page.keyboard.type(text[-1])
        await self._session.settle_after_action()

    async def _select(self, field: ElementHandle, choice: str) -> None:
        control = await inspect(field)
        _refuse(harm.SECRET_FIELD if control.secret else None)
        _refuse(deeds.DELETES if deeds.link_harm(choice) == deeds.DELETES else None)
        if control.tag != "select":
            await self._select_in_widget(field, choice)
            return
        index = await _option(field, choice)
        if index is None:
            async for _ in self._session.chances():
                if (index := await _option(field, choice)) is not None:
                    break
            else:
                raise ActionFailedError("the list no longer has that option")
        await field.select_option(index=index, force=True, timeout=self._timeout)
        await self._session.settle_after_action()

    async def _select_in_widget(self, widget: ElementHandle, choice: str) -> None:
        await self._click(widget)
        async for _ in self._session.chances():
            if option := await locate(self._session, Wanted(role="option", names=[choice]), "click"):
                await self._click(option)
                return
        raise ActionFailedError("the list no longer has that option")


async def _option(select: ElementHandle, choice: str) -> int | None:
    """The index of the option that has `choice` as its label or its value."""
    options: list[list[str]] = await library.call(select, "optionsOf")
    fits = [max(name_fit(choice, label), 99 * (choice == value)) for label, value in options]
    top = max(fits, default=0)
    best = [index for index, fit in enumerate(fits) if fit and fit == top]
    if len({options[index][1] for index in best}) > 1:
        raise ActionFailedError(f"{len(best)} options match it equally well")
    return best[0] if best else None


def _refuse(reason: str | None) -> None:
    if reason:
        raise RefusedError(reason)
