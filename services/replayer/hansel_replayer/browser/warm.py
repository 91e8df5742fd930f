"""One Chromium that stays up between jobs, and is started again when it dies."""

import asyncio
import logging
import os
import signal
from contextlib import AsyncExitStack, suppress

from playwright.async_api import Browser, BrowserContext, Error, Playwright, async_playwright

from hansel.chromium import find_chromium
from hansel.egress import EgressPolicy
from hansel.errors import MisconfiguredError, TransientError
from hansel.settings import Settings
from hansel_replayer.browser import library
from hansel_replayer.browser.guard import Guard

_FLAGS = (
    "--disable-quic",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--js-flags=--max-old-space-size=1024",
    "--disable-gpu",
)
# Chromium goes round a proxy for loopback and link-local addresses unless told not to.
_NO_BYPASS = "<-loopback>"
_ANSWER_SECONDS = 20


class WarmBrowser:
    """Hands out contexts that reach the network only through a guard."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._lock = asyncio.Lock()
        self._running = AsyncExitStack()
        self._browser: Browser | None = None
        self.pid: int | None = None
        self.sandboxed = False

    async def start(self) -> Browser:
        """The running browser, launched now if there is none."""
        async with self._lock:
            if self._browser is None or not self._browser.is_connected():
                await self.stop()
                self._browser = await self._launch()
            return self._browser

    async def stop(self) -> None:
        self._browser = None
        with suppress(Exception):  # Playwright raises a bare Exception once its driver has died.
            await asyncio.wait_for(self._running.aclose(), _ANSWER_SECONDS)

    async def new_context(self, guard: Guard) -> BrowserContext:
        """A context with one blank page. A browser that cannot make one is replaced."""
        browser = await self.start()
        try:
            return await asyncio.wait_for(_prepare_context(browser, guard), _ANSWER_SECONDS)
        except Exception as error:
            self._discard(browser)
            raise TransientError("the browser stopped answering, and is being started again") from error

    async def close_context(self, context: BrowserContext) -> None:
        try:
            await asyncio.wait_for(context.close(), _ANSWER_SECONDS)
        except Exception:
            self._discard(context.browser)

    def _discard(self, browser: Browser | None) -> None:
        if browser is None or browser is not self._browser:
            return
        self._browser = None
        if self.pid and browser.is_connected():
            with suppress(ProcessLookupError):
                os.kill(self.pid, getattr(signal, "SIGKILL", signal.SIGTERM))

    async def _launch(self) -> Browser:
        path = str(find_chromium(self._settings))
        # Whatever belongs to no context meets a guard that has no bytes to give.
        closed = await self._running.enter_async_context(Guard(EgressPolicy(), max_bytes=0))
        playwright = await self._running.enter_async_context(async_playwright())
        failure = ""
        for sandboxed in self._sandbox_choices():
            try:
                browser = await _launch_chromium(playwright, path, closed, sandboxed)
            except Error as error:
                failure = error.message.splitlines()[0]
                continue
            self._running.push_async_callback(browser.close)
            self.pid, self.sandboxed = await _process_id(browser), sandboxed
            if not sandboxed and self._settings.replay_sandbox == "auto":
                logging.getLogger(__name__).warning("Chromium runs without its sandbox, which cannot start here")
            return browser
        await self.stop()
        hint = "; its sandbox is required by HANSEL_REPLAY_SANDBOX" * (self._settings.replay_sandbox == "required")
        raise MisconfiguredError(
            f"{path} does not start ({failure}){hint}. Run `hansel doctor`, or set HANSEL_CHROMIUM"
        )

    def _sandbox_choices(self) -> list[bool]:
        if self._settings.replay_sandbox != "auto":
            return [self._settings.replay_sandbox == "required"]
        return [False] if hasattr(os, "geteuid") and os.geteuid() == 0 else [True, False]


async def _launch_chromium(playwright: Playwright, path: str, guard: Guard, sandboxed: bool) -> Browser:
    return await playwright.chromium.launch(
        executable_path=path,
        args=_FLAGS,
        chromium_sandbox=sandboxed,
        proxy={"server": guard.url, "bypass": _NO_BYPASS},
        # The browser reads strangers' pages, so it is not given our keys and passwords.
        env={name: value for name, value in os.environ.items() if not name.startswith(("HANSEL_", "OPENAI_", "AWS_"))},
        # A service drains on these signals, and needs its browser until it has.
        handle_sigint=False,
        handle_sigterm=False,
        timeout=60_000,
    )


async def _process_id(browser: Browser) -> int:
    session = await browser.new_browser_cdp_session()
    processes = (await session.send("SystemInfo.getProcessInfo"))["processInfo"]
    return next(int(process["id"]) for process in processes if process["type"] == "browser")


async def _prepare_context(browser: Browser, guard: Guard) -> BrowserContext:
    context = await browser.new_context(
        proxy={"server": guard.url, "bypass": _NO_BYPASS},
        viewport={"width": 1280, "height": 800},
        accept_downloads=False,
        service_workers="block",
    )
    await context.add_init_script(library.source())
    await context.new_page()
    return context
