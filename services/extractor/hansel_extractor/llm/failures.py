"""What an endpoint's error means: for this run only, for the moment, or until an operator acts."""

import math
from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import openai

from hansel.errors import BadInputError, HanselError, MisconfiguredError, TooLargeError, TransientError

_LONGEST_WAIT_SECONDS = 3600.0
_SPENT_QUOTA = {"insufficient_quota", "billing_hard_limit_reached", "billing_not_active"}
_PROMPT_TOO_LONG = {"context_length_exceeded", "exceed_context_size_error", "string_above_max_length"}
_SETTING_BEHIND = {
    "model": "HANSEL_LLM_MODEL",
    "response_format": "HANSEL_LLM_MODEL, which must support strict structured output",
    "reasoning_effort": "HANSEL_LLM_REASONING_EFFORT",
    "max_completion_tokens": "HANSEL_LLM_MAX_OUTPUT_TOKENS",
}


class RateLimitedError(TransientError):
    """The endpoint asks for fewer requests."""


def explain(error: openai.APIStatusError, said: str) -> HanselError:
    """The failure behind an HTTP error, of which `said` is the endpoint's own account."""
    status, codes = error.status_code, {str(error.code), str(error.type)}
    account = f"HTTP {status}: {said}"
    wait = retry_after(error.response.headers)
    # A spent quota is a 429 too, but waiting does not mend it.
    if status == 402 or codes & _SPENT_QUOTA:
        return MisconfiguredError(f"the model's quota is spent ({account}); add credit, or set HANSEL_ENGINE=local")
    if status == 429:
        asked = "" if wait is None else f" and asks for a wait of {wait:.0f} s"
        return RateLimitedError(f"the model endpoint has reached its rate limit{asked} ({account})", retry_after=wait)
    if status in (401, 403):
        return MisconfiguredError(f"the model endpoint did not accept the key ({account}); check HANSEL_LLM_API_KEY")
    if status in (404, 405) or status < 400:
        return MisconfiguredError(
            f"the model or its endpoint was not found ({account}); check HANSEL_LLM_MODEL and HANSEL_LLM_BASE_URL"
        )
    if status == 413 or codes & _PROMPT_TOO_LONG or "context length" in said:
        return TooLargeError(f"the prompt is too long for the model ({account}); lower HANSEL_LLM_MAX_INPUT_TOKENS")
    if status in (408, 409) or status >= 500:
        return TransientError(f"the model endpoint failed ({account})", retry_after=wait)
    if setting := _SETTING_BEHIND.get(str(error.param)):
        return MisconfiguredError(f"the model endpoint rejected a setting ({account}); check {setting}")
    # It may be something in this run, and one run must not stop the service.
    return BadInputError(f"the model endpoint rejected the request ({account})")


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The wait that a response asks for, in seconds, up to an hour."""
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        seconds = _seconds(headers.get(name, ""), unit)
        if seconds is not None and not math.isnan(seconds):
            return min(max(seconds, 0.0), _LONGEST_WAIT_SECONDS)
    return None


def _seconds(header: str, unit: float) -> float | None:
    try:
        return float(header) * unit
    except ValueError:
        pass
    try:
        date = parsedate_to_datetime(header)
    except ValueError:
        return None
    return (date.replace(tzinfo=date.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
