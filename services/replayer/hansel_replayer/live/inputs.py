"""The reviewer's mouse and keys: how they wait their turn, and what DevTools is told of them."""

import asyncio
from collections import deque
from typing import Any

from hansel.contracts.live import Input, Key, Pointer, Text, Wheel

Call = tuple[str, dict[str, Any]]

_MAX_WAITING = 500
_ALT, _CONTROL, _SHIFT = 1, 2, 8
_MOUSE_EVENTS = {"down": "mousePressed", "up": "mouseReleased", "move": "mouseMoved"}
_KEY_CODES = {
    "Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, " ": 32, "PageUp": 33, "PageDown": 34, "End": 35, "Home": 36,
    "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Delete": 46,
}  # fmt: skip
# Every context of a browser has the same clipboard, so no key may paste from it: there is no Control+V and no Insert.
_SHORTCUTS = {"a": "selectAll", "z": "undo", "y": "redo"}


class InputQueue:
    """Movements and wheel turns that a busy page has not taken yet are merged, so that it catches up at once."""

    def __init__(self) -> None:
        self._waiting: deque[Input] = deque()
        self._filled = asyncio.Event()

    def put(self, later: Input) -> None:
        match self._waiting[-1] if self._waiting else None, later:
            case Pointer(type="move"), Pointer(type="move"):
                self._waiting[-1] = later
            case Wheel(dx=dx, dy=dy), Wheel() as wheel:
                self._waiting[-1] = wheel.model_copy(update={"dx": wheel.dx + dx, "dy": wheel.dy + dy})
            case _ if len(self._waiting) < _MAX_WAITING:
                self._waiting.append(later)
        self._filled.set()

    async def get(self) -> Input:
        while not self._waiting:
            self._filled.clear()
            await self._filled.wait()
        return self._waiting.popleft()


def devtools_calls(command: Pointer | Wheel | Key | Text) -> list[Call]:
    match command:
        case Pointer():
            return [("Input.dispatchMouseEvent", _mouse_event(command))]
        case Wheel(x=x, y=y, dx=dx, dy=dy):
            return [("Input.dispatchMouseEvent", {"type": "mouseWheel", "x": x, "y": y, "deltaX": dx, "deltaY": dy})]
        case Key():
            return [("Input.dispatchKeyEvent", event) for event in _key_events(command)]
        case Text(text=text):
            return [("Input.insertText", {"text": text})]


def _mouse_event(pointer: Pointer) -> dict[str, Any]:
    moves = pointer.type == "move"
    return {
        "type": _MOUSE_EVENTS[pointer.type],
        "x": pointer.x,
        "y": pointer.y,
        "button": "none" if moves and not pointer.held else "left",
        "buttons": int(pointer.type == "down" or (moves and pointer.held)),
        "clickCount": 0 if moves else pointer.clicks,
        "modifiers": _SHIFT * pointer.shift,
    }


def _key_events(press: Key) -> list[dict[str, Any]]:
    key = press.key
    shortcut = _SHORTCUTS.get(key.lower()) if press.control else None
    if not (key in _KEY_CODES or shortcut or (len(key) == 1 and not press.control)):
        return []
    is_plain = len(key) == 1 and key.isascii() and key.isalnum()
    event = {
        "key": key,
        "windowsVirtualKeyCode": ord(key.upper()) if is_plain else _KEY_CODES.get(key, 0),
        "modifiers": _ALT * press.alt + _CONTROL * press.control + _SHIFT * press.shift,
    }
    text = "" if press.control else "\r" if key == "Enter" else key if len(key) == 1 else ""
    commands = ["redo" if shortcut == "undo" and press.shift else shortcut] if shortcut else []
    return [
        {**event, "type": "keyDown" if text else "rawKeyDown", "text": text, "commands": commands},
        {**event, "type": "keyUp"},
    ]
