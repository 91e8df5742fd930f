"""Opens addresses and follows tabs, within the egress rules and the per-host rate."""

import re
from contextlib import suppress

from playwright.async_api import Error
from playwright.async_api import TimeoutError as PlaywrightTimeoutError

from hansel.egress import EgressPolicy, EgressRefusedError, url_destination
from hansel_replayer.browser.pacing import Pacer
from hansel_replayer.browser.session import Session
from hansel_replayer.restore import deeds
from hansel_replayer.restore.stops import RefusedError, StoppedError, UnreachableError
from hansel_replayer.restore.urls import host_of, same_page

_ERROR_PAGE = "chrome-error://"


class Navigator:
    def __init__(self, session: Session, policy: EgressPolicy, pacer: Pacer) -> None:
        self._session = session
        self._policy = policy
        self._pacer = pacer

    async def open(self, url: str) -> None:
        check_address(self._policy, url)
        await self._pacer.wait(host_of(url))
        try:
            await self._session.page.goto(url, wait_until="commit", timeout=self._session.load_seconds * 1000)
        except PlaywrightTimeoutError:
            raise UnreachableError(f"the site did not answer in {self._session.load_seconds:g} seconds") from None
        except Error as error:
            if "Download is starting" in error.message:
                raise RefusedError("the address is a download, and replay takes none") from None
            if code := re.search(r"net::(ERR_\w+)", error.message):
                raise self._failure(url, code[1]) from None
            if "interrupted by another navigation" not in error.message:
                raise
        await self._session.settle()
        self.check_loaded()

    async def back(self) -> None:
        page = self._session.page
        before = page.url
        with suppress(Error):  # The next leg opens its own address if this leads nowhere.
            await page.go_back(wait_until="commit", timeout=self._session.load_seconds * 1000)
        if page.url.startswith(("about:", _ERROR_PAGE)):
            await self.open(before)
        await self._session.settle_after_action()

    async def show_tab(self, url: str | None) -> bool:
        """Turns to the tab at `url`, or without one to the newest other tab. Returns whether there is such a tab."""
        session = self._session
        tabs = [session.page, *reversed(session.context.pages)]
        if url is None:
            found = [tab for tab in tabs if tab is not session.page]
        else:
            found = [tab for tab in tabs if tab.url == url] or [tab for tab in tabs if same_page(tab.url, url)]
        if found and found[0] is not session.page:
            session.page = found[0]
            await session.page.bring_to_front()
            await session.settle()
        return bool(found)

    async def pay_for_load(self) -> None:
        """Counts a page that an action loaded against its host's rate."""
        await self._pacer.wait(host_of(self._session.page.url))

    def check_loaded(self) -> None:
        """Raises if the tab shows the browser's own error page, as after a script's redirect to a guarded address."""
        if self._session.page.url.startswith(_ERROR_PAGE):
            raise self._failure("", "")

    def _failure(self, url: str, code: str) -> StoppedError:
        guard, request = self._session.guard, self._session.document
        if code == "ERR_UNSAFE_REDIRECT":
            return RefusedError("the site redirects to an address that is not http or https")
        try:
            target = url_destination(request.url if request else url)
        except EgressRefusedError as error:
            return RefusedError(str(error))
        if target in guard.refusals:
            return RefusedError(guard.refusals[target])
        if guard.bytes_left <= 0:
            return RefusedError("the page is larger than HANSEL_REPLAY_MAX_TRANSFER_MB")
        code = code or (request and request.failure) or "no reason given"
        return UnreachableError(guard.failures.get(target, f"the page did not load ({code})"))


def check_address(policy: EgressPolicy, url: str) -> None:
    """Raises if `url` may not even be asked for."""
    try:
        policy.check_url(url)
    except EgressRefusedError as error:
        raise RefusedError(str(error)) from None
    if reason := deeds.url_harm(url):
        raise RefusedError(reason)
