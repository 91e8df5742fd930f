"""Clears a run of typed passwords, which also turn up in addresses, page text and the agent's own words."""

import html
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote, quote_plus

from hansel.contracts.base import storable
from hansel.contracts.trajectory import MASK

# Masking a shorter one wherever it occurs would deface prices and words. Its own field is masked all the same.
_SHORTEST_TRACED_SECRET = 4
_NOT_PROSE = ("format", "type", "role", "started_at", "screenshot")


def scrub(value: Any, secrets: Iterable[str]) -> Any:
    """A JSON value made storable, with each secret masked as typed and as URLs and markup spell it."""
    spellings = {
        spelling
        for secret in secrets
        if len(secret) >= _SHORTEST_TRACED_SECRET
        for spelling in _spellings(storable(secret))
    }
    return _scrub(value, sorted(spellings, key=len, reverse=True))


def _spellings(secret: str) -> set[str]:
    in_form = quote_plus(secret, safe="*").replace("~", "%7E")
    in_script = quote(secret, safe="!*'()")
    return {secret, in_form, in_script, quote(secret, safe=""), quote_plus(secret), html.escape(secret)}


def _scrub(value: Any, spellings: list[str]) -> Any:
    if isinstance(value, dict):
        return {key: item if key in _NOT_PROSE else _scrub(item, spellings) for key, item in value.items()}
    if isinstance(value, list):
        return [_scrub(item, spellings) for item in value]
    if isinstance(value, str):
        value = storable(value)
        for spelling in spellings:
            value = value.replace(spelling, MASK)
    return value
