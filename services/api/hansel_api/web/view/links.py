"""Addresses from logs, made safe to link to and easy to read."""

import re
from collections.abc import Iterable
from urllib.parse import quote, unquote_plus, urlsplit

_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_MOST_DIRECTIVES = 5
_MOST_WORDS = 10


def host_of(url: str | None) -> str | None:
    """The host of a web address, without `www.`; None for anything else."""
    if not url or not url.lower().startswith(("http://", "https://")):
        return None
    try:
        # Browsers read a backslash as a slash, and the host shown must be the one that they would visit.
        host = urlsplit(url.replace("\\", "/")).hostname
    except ValueError:
        return None
    return host and _INVISIBLE.sub("", host).removeprefix("www.")


def safe_link(url: str | None) -> str | None:
    """`url` if following it can only open a web page."""
    return url if url and host_of(url) and not _INVISIBLE.search(url) else None


def readable_url(url: str) -> str:
    return _INVISIBLE.sub("", unquote_plus(url))


def link_to_text(url: str | None, quotes: Iterable[str]) -> str | None:
    """A link that opens `url` scrolled to the first of `quotes` that the page still holds."""
    link = safe_link(url)
    if link is None:
        return None
    phrases = list(dict.fromkeys(filter(None, map(_phrase, quotes))))[:_MOST_DIRECTIVES]
    if not phrases:
        return link
    link = link.partition(":~:")[0]
    # A raw hyphen marks a prefix or a suffix in a text directive, and `quote` leaves hyphens alone.
    directives = "&".join("text=" + quote(phrase, safe="").replace("-", "%2D") for phrase in phrases)
    return f"{link}{'' if '#' in link else '#'}:~:{directives}"


def _phrase(text: str) -> str:
    """A directive matches within one block of the page, so it takes one line of a quote."""
    line = max(text.splitlines() or [""], key=len)
    return " ".join(line.split()[:_MOST_WORDS])
