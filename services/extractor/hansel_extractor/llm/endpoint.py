"""One request to a Chat Completions endpoint, bounded in time, size and number."""

import os
import threading
import time
from typing import Any
from urllib.parse import urlsplit

import httpx2
import openai

from hansel.errors import MisconfiguredError, TransientError
from hansel.settings import Settings
from hansel_extractor.llm.clipping import shorten
from hansel_extractor.llm.failures import RateLimitedError, explain

_OPENAI_URL = "https://api.openai.com/v1"
_MAX_RESPONSE_BYTES = 8 * 2**20
_DEFAULT_WAIT_SECONDS = 1.0


class Endpoint:
    """Every failure is raised as the `HanselError` that it amounts to."""

    def __init__(self, settings: Settings) -> None:
        self.url, self._key = _url_and_key(settings)
        self._host = urlsplit(self.url).netloc.rpartition("@")[2]
        self._timeout = settings.llm_timeout_seconds
        self._longest_wait = settings.llm_rate_limit_wait_seconds
        self._slots = threading.BoundedSemaphore(settings.llm_concurrency)
        # The client insists on a key. Its own retries are off, as they would multiply with the pipeline's.
        self._client = openai.OpenAI(
            base_url=self.url, api_key=self._key or "none", timeout=self._timeout, max_retries=0
        )

    def complete(self, request: dict[str, Any]) -> bytes:
        """The body of the response to `request`."""
        with self._slots:
            try:
                return self._post(request)
            except RateLimitedError as error:
                wait = _DEFAULT_WAIT_SECONDS if error.retry_after is None else error.retry_after
                if wait > self._longest_wait:
                    raise
            # The slot is held meanwhile, so that a rate limit slows the whole process down.
            time.sleep(wait)
            return self._post(request)

    def _post(self, request: dict[str, Any]) -> bytes:
        try:
            return self._read_in_time(request)
        except openai.APIStatusError as error:
            raise explain(error, self._account(error)) from None
        except (openai.APITimeoutError, httpx2.TimeoutException, TimeoutError):
            raise TransientError(
                f"the model timed out after {self._timeout:g} s; if it is only slow, raise HANSEL_LLM_TIMEOUT_SECONDS"
            ) from None
        except (openai.APIConnectionError, httpx2.RequestError) as error:
            cause = error.__cause__ or error
            raise TransientError(f"the connection to the model endpoint at {self._host} failed: {cause}") from None

    def _read_in_time(self, request: dict[str, Any]) -> bytes:
        # The client's timeout is for each read, and some gateways send blanks for as long as a model hangs.
        deadline = time.monotonic() + self._timeout
        body = bytearray()
        with self._client.chat.completions.with_streaming_response.create(**request) as response:
            for chunk in response.iter_bytes():
                body += chunk
                if time.monotonic() > deadline:
                    raise TimeoutError
                if len(body) > _MAX_RESPONSE_BYTES:
                    raise TransientError(f"the model endpoint sent more than {_MAX_RESPONSE_BYTES // 2**20} MB")
        return bytes(body)

    def _account(self, error: openai.APIStatusError) -> str:
        """The endpoint's own words, without the key that some repeat."""
        said = str(error.body.get("message", error.body) if isinstance(error.body, dict) else error.body or "no reason")
        return shorten(said.replace(self._key, "[key]") if self._key else said, 300)


def _url_and_key(settings: Settings) -> tuple[str, str]:
    url = settings.llm_base_url or os.environ.get("OPENAI_BASE_URL")
    key = settings.llm_api_key.get_secret_value() if settings.llm_api_key else os.environ.get("OPENAI_API_KEY", "")
    key = key.strip()
    if not url and not key:
        raise MisconfiguredError(
            f"the {settings.engine} engine needs a model: set HANSEL_LLM_API_KEY (or OPENAI_API_KEY) for OpenAI, "
            "or HANSEL_LLM_BASE_URL for another endpoint. The local engine needs neither"
        )
    if not (key.isascii() and key.isprintable()):
        raise MisconfiguredError("HANSEL_LLM_API_KEY (or OPENAI_API_KEY) has a character that no key can have")
    if url and not _is_web_address(url):
        raise MisconfiguredError("HANSEL_LLM_BASE_URL (or OPENAI_BASE_URL) must be like http://127.0.0.1:8080/v1")
    return url or _OPENAI_URL, key


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0 and url.isprintable()
    except ValueError:
        return False
