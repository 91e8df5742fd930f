"""What counts as one site in filters and statistics."""

from urllib.parse import urlsplit

_LONGEST_HOST = 253


def site_of(url: str | None) -> str | None:
    """The host of a web address, in lower case; None for any other kind of address."""
    try:
        parts = urlsplit(url or "")
    except ValueError:
        return None
    host = (parts.hostname or "").rstrip(".")
    return host if parts.scheme in ("http", "https") and 0 < len(host.encode()) <= _LONGEST_HOST else None


def named_site(name: str) -> str:
    """The host that someone means by `name`, which may have a scheme, a port or a path."""
    name = name.strip().lstrip("*.")
    return site_of(name) or site_of(f"https://{name}") or name.lower()[:_LONGEST_HOST]
