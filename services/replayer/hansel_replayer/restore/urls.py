"""Compares and cleans the addresses in a log."""

import re
from urllib.parse import unquote_plus, urlsplit, urlunsplit

from hansel.contracts.trajectory import MASK


def without_secrets(url: str) -> str:
    """`url` without credentials and masked parameters. An address that was logged without a scheme gets one."""
    url = url.strip()
    if re.match(r"[\w-]+(\.[\w-]+)+(:\d+)?(/|$)", url):
        url = f"https://{url}"
    try:
        parts = urlsplit(re.sub(r"(?<=://)[^/?#]*@", "", url, count=1))
    except ValueError:
        return url

    def unmasked(parameters: str) -> str:
        return "&".join(pair for pair in parameters.split("&") if MASK not in unquote_plus(pair))

    return urlunsplit(parts._replace(query=unmasked(parts.query), fragment=unmasked(parts.fragment)))


def host_of(url: str) -> str:
    try:
        return urlsplit(url).netloc.lower()
    except ValueError:
        return ""


def same_site(first: str, second: str) -> bool:
    one, other = (host_of(url).removeprefix("www.") for url in (first, second))
    return bool(one) and (one == other or one.endswith(f".{other}") or other.endswith(f".{one}"))


def same_page(first: str, second: str) -> bool:
    """Whether two addresses differ at most in their parameters, which often hold a session or a time."""
    return same_site(first, second) and urlsplit(first).path.rstrip("/") == urlsplit(second).path.rstrip("/")
