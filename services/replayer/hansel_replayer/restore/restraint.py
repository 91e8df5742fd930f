"""The last line against harm: holds back a request that would change something, whichever control set it off."""

from contextlib import suppress

from playwright.async_api import Error, Route

from hansel_replayer.browser.session import Session
from hansel_replayer.restore import harm
from hansel_replayer.restore.urls import same_site

_ONLY_LOADED = ("stylesheet", "script", "font", "media")


class Restraint:
    """Routing slows every request, so it begins only when replay first works a control."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._engaged = False
        self.withheld: list[str] = []
        """Why each request to the site itself was held back. Those to others are mostly analytics."""

    async def engage(self) -> None:
        if not self._engaged:
            self._engaged = True
            await self._session.context.route("**/*", self._judge)

    async def release(self) -> None:
        if self._engaged:
            self._engaged = False
            await self._session.context.unroute("**/*", self._judge)

    async def _judge(self, route: Route) -> None:
        request = route.request
        body = (request.post_data_buffer or b"")[:10_000].decode(errors="replace")
        reason = None if request.resource_type in _ONLY_LOADED else harm.request_harm(request.method, request.url, body)
        if reason and (request.is_navigation_request() or same_site(request.url, self._session.page.url)):
            self.withheld.append(reason)
        with suppress(Error):  # The page may have closed meanwhile.
            # "aborted" leaves the page as it is, where any other code would show an error page.
            await (route.abort("aborted") if reason else route.continue_())
