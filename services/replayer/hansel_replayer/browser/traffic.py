"""What a browser context has asked for, and what it is still waiting for."""

import time
from contextlib import suppress

from playwright.async_api import BrowserContext, Error, Frame, Page, Request, Response

_AWAITED = {"document", "stylesheet", "script", "xhr", "fetch", "image", "font"}
_KEPT = {"stylesheet", "image", "font", "other"}


class Traffic:
    """Watches `context` from before its first request."""

    def __init__(self, context: BrowserContext) -> None:
        self._context = context
        self._in_flight: dict[Request, float] = {}
        self._new_tab: Request | None = None
        self.resources: dict[str, Response] = {}
        """The styles, images and fonts that were loaded, by the URL that was asked for."""
        self.documents: dict[Frame, Request] = {}
        """The last request for each frame's document."""
        self.statuses: dict[Request, int] = {}
        """The HTTP status of each document."""
        self.streaming = False
        """Whether a WebSocket or an event stream was opened, over which content may come at any time."""
        self._watch_tab(context.pages[0])
        context.on("page", self._watch_tab)
        context.on("request", self._on_request)
        context.on("response", self._on_response)
        context.on("requestfinished", self._on_end)
        context.on("requestfailed", self._on_failure)

    def stop(self) -> None:
        self._context.remove_listener("request", self._on_request)
        self._context.remove_listener("response", self._on_response)
        self.resources.clear()

    def is_pending(self, request: Request | None) -> bool:
        return request in self._in_flight

    def is_busy(self, patience: float) -> bool:
        """Whether a request or a new tab is under way. One that outlasts `patience` is a long poll, and is ignored."""
        oldest = time.monotonic() - patience
        return self._new_tab is not None or any(since > oldest for since in self._in_flight.values())

    def _watch_tab(self, page: Page) -> None:
        page.on("websocket", lambda _: setattr(self, "streaming", True))
        page.on("download", lambda _: setattr(self, "_new_tab", None))
        if self._new_tab:
            self.documents[page.main_frame], self._new_tab = self._new_tab, None

    def _on_request(self, request: Request) -> None:
        self.streaming |= request.resource_type == "eventsource"
        if request.resource_type in _AWAITED:
            self._in_flight[request] = time.monotonic()
        if request.is_navigation_request():
            try:
                frame = request.frame
            except Error:  # A new tab's first request comes before its frame.
                self._new_tab = request
            else:
                self.documents[frame] = request
                self._forget_requests_of(frame, request)

    def _forget_requests_of(self, frame: Frame, navigation: Request) -> None:
        """The browser does not always report the end of what a departing document had asked for."""
        for request in list(self._in_flight):
            with suppress(Error):
                if request is not navigation and request.frame is frame:
                    del self._in_flight[request]

    def _on_response(self, response: Response) -> None:
        request: Request | None = response.request
        if response.request.is_navigation_request():
            self.statuses[response.request] = response.status
        elif response.request.resource_type in _KEPT and response.ok:
            while request:
                self.resources[request.url] = response
                request = request.redirected_from

    def _on_end(self, request: Request) -> None:
        self._in_flight.pop(request, None)

    def _on_failure(self, request: Request) -> None:
        self._on_end(request)
        if request is self._new_tab:
            self._new_tab = None
