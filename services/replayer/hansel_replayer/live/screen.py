"""Streams a tab's screencast no faster than the reviewer's screen draws it."""

import asyncio
import base64
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from playwright.async_api import CDPSession, Error

from hansel.contracts.live import pack_frame

_QUALITIES = (80, 40, 15, 1)
_FRAMES_IN_FLIGHT = 2
_RESEND_SECONDS = 5


class Screen:
    """Keeps only the newest picture, so a slow link skips frames and never falls behind."""

    def __init__(self, send: Callable[[bytes], Awaitable[None]], max_bytes: int) -> None:
        self._send = send
        self._max_bytes = max_bytes
        self._source: CDPSession | None = None
        self._quality = 0
        self._picture = b""
        self._is_new = False
        self._sent = self._drawn = 0
        self._sent_at = 0.0
        self._stirred = asyncio.Event()

    async def show(self, source: CDPSession) -> None:
        """Streams `source` from now on."""
        previous, self._source = self._source, source
        if previous:
            previous.remove_listener("Page.screencastFrame", self._on_picture)
            with suppress(Error):  # Its tab may have closed.
                await previous.send("Page.stopScreencast")
        source.on("Page.screencastFrame", self._on_picture)
        await source.send("Page.startScreencast", {"format": "jpeg", "quality": _QUALITIES[self._quality]})

    def note_drawn(self, number: int) -> None:
        self._drawn = max(self._drawn, min(number, self._sent))
        self._stirred.set()

    async def stream(self) -> None:
        while True:
            self._stirred.clear()
            in_flight = self._sent - self._drawn
            # Core NATS may lose a frame or its receipt, and that must not freeze the picture.
            is_lost = in_flight and time.monotonic() - self._sent_at > _RESEND_SECONDS
            if is_lost or (self._is_new and in_flight < _FRAMES_IN_FLIGHT):
                self._is_new, self._sent_at = False, time.monotonic()
                self._sent += 1
                await self._send(pack_frame(self._sent, self._picture))
            with suppress(TimeoutError):
                async with asyncio.timeout(_RESEND_SECONDS / 5):
                    await self._stirred.wait()

    async def _on_picture(self, event: dict[str, Any]) -> None:
        assert self._source
        picture = base64.b64decode(event["data"])
        fits = len(pack_frame(0, b"")) + len(picture) <= self._max_bytes
        if fits:
            self._picture, self._is_new = picture, True
            self._stirred.set()
        with suppress(Error):
            await self._source.send("Page.screencastFrameAck", {"sessionId": event["sessionId"]})
            if not fits and self._quality + 1 < len(_QUALITIES):
                self._quality += 1
                await self.show(self._source)
