"""Finds the server, sends requests again where that can help, and turns problem documents into errors."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from typing import Any, TypeVar

import httpx

from hansel.contracts.resources import Listing
from hansel.errors import HanselError, MisconfiguredError, TransientError
from hansel.local.discovery import local_server
from hansel.settings import load_settings

ItemT = TypeVar("ItemT")

_BUSY = (429, 502, 503, 504)
_CONNECTION_TRIES = 4


class ApiError(HanselError):
    """The server refused a request."""

    def __init__(self, status: int, detail: str) -> None:
        super().__init__(detail)
        self.status = status


class Transport:
    def __init__(self, url: str | None, key: str | None, timeout: float, patience: float) -> None:
        self.url, key = _locate(url, key)
        self._patience = patience
        try:
            self.http = httpx.Client(base_url=self.url, headers={"Authorization": f"Bearer {key}"}, timeout=timeout)
        except (httpx.InvalidURL, UnicodeError) as error:
            raise MisconfiguredError(f"HANSEL_URL or HANSEL_API_KEY is malformed: {error}") from None

    def request(self, method: str, path: str, **arguments: Any) -> httpx.Response:
        return self.send(lambda: self.http.build_request(method, path, **arguments))

    def each(self, path: str, listing: type[Listing[ItemT]], query: Mapping[str, Any] | None = None) -> Iterator[ItemT]:
        """Every item of a list, fetching each page when it is reached."""
        query = dict(query or {})
        while True:
            page = listing.model_validate_json(self.request("GET", path, params=query).content)
            yield from page.items
            if page.next_cursor is None:
                return
            query["cursor"] = page.next_cursor

    def stream(self, path: str, query: Mapping[str, Any] | None = None) -> Iterator[bytes]:
        with closing(self.send(lambda: self.http.build_request("GET", path, params=query), stream=True)) as response:
            try:
                yield from response.iter_bytes()
            except httpx.TransportError as error:
                raise TransientError(f"The download from {self.url} broke off ({error}). Try again.") from None

    def send(self, build: Callable[[], httpx.Request], *, stream: bool = False) -> httpx.Response:
        """`build` is called for each try. A busy server is waited for, as long as it asks and patience lasts."""
        deadline = time.monotonic() + self._patience
        failures = 0
        while True:
            try:
                response = self.http.send(build(), stream=stream)
                if not response.is_success:
                    response.read()
            except httpx.TransportError as error:
                failures += 1
                if failures == _CONNECTION_TRIES or not self._patience:
                    raise TransientError(f"Cannot reach {self.url} ({error}). Check HANSEL_URL.") from None
                time.sleep(0.25 * 2**failures)
                continue
            if response.is_success:
                return response
            asked = response.headers.get("retry-after", "")
            wait = int(asked) if asked.isdecimal() else 1
            if response.status_code not in _BUSY or time.monotonic() + wait > deadline:
                raise ApiError(response.status_code, _detail(response))
            time.sleep(wait)


def _locate(url: str | None, key: str | None) -> tuple[str, str]:
    settings = load_settings(url=url, api_key=key)
    local_url, local_key = local_server(settings) or (None, None)
    url = local_url or settings.url
    key = settings.api_key.get_secret_value() if settings.api_key else local_key
    if url is None:
        raise MisconfiguredError("No server is known. Start one with `hansel up`, or set HANSEL_URL.")
    if not url.startswith(("http://", "https://")):
        raise MisconfiguredError(f"HANSEL_URL must start with http:// or https://, and is {url!r}.")
    if key is None:
        raise MisconfiguredError(f"Set HANSEL_API_KEY to a key for {url}.")
    return url.rstrip("/"), key


def _detail(response: httpx.Response) -> str:
    try:
        return str(response.json()["detail"])
    except (ValueError, KeyError, TypeError):
        return f"{response.url.host} answered {response.status_code} {response.reason_phrase}. Check HANSEL_URL."
