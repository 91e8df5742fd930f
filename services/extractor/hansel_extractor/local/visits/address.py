"""Takes a logged URL apart, keeping the offsets that a quote needs. It accepts any string."""

import re
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import unquote_plus

_URL = re.compile(r"(?:(?P<scheme>[a-zA-Z][\w+.-]{0,30}):)?(?://(?:[^/?#@]*+@)?(?P<host>[^/?#]*+))?(?P<path>[^?#]*+)")
_PARAMETER = re.compile(r"[?&#]([^=&#?]{1,80}+)=([^&#]*+)")
_ROUTE = re.compile(r"#!?(/[^?#]++)")
_OPAQUE = re.compile(r"(?=[\w-]*\d)(?=[\w-]*[A-Za-z])[A-Za-z\d_]{14,}|[\w-]{48,}")


class Parameter(NamedTuple):
    """One `key=value` of the query or the fragment, decoded."""

    key: str
    value: str
    start: int
    end: int

    @property
    def is_readable(self) -> bool:
        """Whether a person chose it, unlike a session token or a campaign tag."""
        return 0 < len(self.value) <= 300 and not self.key.startswith("utm_") and not _OPAQUE.match(self.value)


@dataclass(frozen=True, slots=True)
class Address:
    """The parts of a URL."""

    scheme: str
    host: str
    path: str
    path_start: int
    parameters: tuple[Parameter, ...]
    route: str
    """The fragment, if it names a view of a single-page application and not an anchor."""

    @classmethod
    def of(cls, url: str) -> "Address":
        match = _URL.match(url)
        assert match is not None  # every part of the pattern is optional
        parameters = tuple(
            Parameter(unquote_plus(found[1]), unquote_plus(found[2]).strip(), found.start(1), found.end())
            for found in _PARAMETER.finditer(url, match.end())
        )
        route = _ROUTE.search(url)
        host = (match["host"] or "").lower().removeprefix("www.")
        return cls(
            (match["scheme"] or "").lower(),
            host,
            match["path"],
            match.start("path"),
            parameters,
            route[1] if route else "",
        )

    @property
    def is_front_page(self) -> bool:
        return bool(self.host) and not self.path.strip("/") and not self.route

    @property
    def document(self) -> tuple[str, ...]:
        """Equal for two addresses that differ only in an anchor or in tracking."""
        chosen = sorted(f"{each.key}={each.value}" for each in self.parameters if each.is_readable)
        return (self.host, self.path.rstrip("/"), self.route, *chosen)
