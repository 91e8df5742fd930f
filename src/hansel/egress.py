"""Which addresses HANSEL may connect to on behalf of untrusted input: a logged URL, a page's request, a webhook."""

import asyncio
import re
import socket
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from urllib.parse import unquote, urlsplit

from hansel.errors import BadInputError, TransientError

Address = IPv4Address | IPv6Address

_DEFAULT_PORTS = {"http": 80, "https": 443}
_NUMERIC_HOST = re.compile(r"(0x[0-9a-f]*|\d+)(\.(0x[0-9a-f]*|\d+)){0,3}", re.ASCII)
_GLOBAL_UNICAST = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")
# Ranges that `is_global` accepts in some Python releases, and one cloud's host agent, which has a public number.
_NOT_PUBLIC = (
    IPv4Network("192.0.0.0/24"),
    IPv4Network("192.88.99.0/24"),
    IPv4Network("168.63.129.16/32"),
    IPv6Network("2001::/23"),
    IPv6Network("3fff::/20"),
)


class EgressRefusedError(BadInputError):
    """The destination is against policy."""


class UnresolvedHostError(TransientError):
    """The destination's name has no address."""


@dataclass(frozen=True)
class Destination:
    """A host, in canonical form, and a port."""

    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def is_public(address: Address) -> bool:
    """Whether `address` is an ordinary host on the internet. An IPv4 address inside an IPv6 one is judged as itself."""
    if isinstance(address, IPv6Address):
        translated = IPv4Address(int(address) & 0xFFFFFFFF) if address in _NAT64 else None
        if inner := address.ipv4_mapped or address.sixtofour or translated:
            return is_public(inner)
        if address not in _GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in block for block in _NOT_PUBLIC)


def literal_address(host: str) -> Address | None:
    """The address that `host` spells, also as browsers read `2130706433`, `0x7f.1` and `0177.0.0.1`."""
    try:
        return IPv4Address(socket.inet_aton(host)) if _NUMERIC_HOST.fullmatch(host) else ip_address(host)
    except (OSError, ValueError):
        return None


def destination(host: str, port: int) -> Destination:
    """`host` and `port` in the one spelling that rules compare."""
    host = host.strip("[]").lower()
    try:
        host = host.encode("idna").decode().removesuffix(".")
    except UnicodeError:
        raise EgressRefusedError(f"{host[:80]!r} is not a valid host name") from None
    return Destination(str(literal_address(host) or host), port)


def url_destination(url: str) -> Destination:
    """Where an http or https `url` leads. Any other URL is refused."""
    try:
        # Browsers read a backslash as a slash, so it ends the host.
        parts = urlsplit(url.strip().replace("\\", "/"))
        host, port = parts.hostname, parts.port
    except ValueError as error:
        raise EgressRefusedError(f"the URL is not valid: {error}") from None
    if parts.scheme not in _DEFAULT_PORTS:
        found = f"not {parts.scheme[:20]}:" if parts.scheme else "and this one names neither"
        raise EgressRefusedError(f"only http and https URLs are allowed, {found}")
    if not host:
        raise EgressRefusedError("the URL names no host")
    return destination(unquote(host), _DEFAULT_PORTS[parts.scheme] if port is None else port)


def allowed_destination(entry: str) -> Destination:
    """One `host:port` of an allow list; ValueError if it is not one."""
    host, _, port = entry.rpartition(":")
    bare_ipv6 = ":" in host and not host.startswith("[")
    if not host or bare_ipv6 or re.search(r"[/@*]", host) or not port.isdecimal() or not 0 < int(port) < 65536:
        raise ValueError(f"{entry!r} is not a host:port, such as wiki.internal:443 or [::1]:8080")
    try:
        return destination(host, int(port))
    except EgressRefusedError as error:
        raise ValueError(str(error)) from None


class EgressPolicy:
    """Permits public addresses, and the private `host:port`s in `allow`."""

    def __init__(self, allow: Iterable[str] = ()) -> None:
        self._allowed = frozenset(allowed_destination(entry) for entry in allow)

    def permits(self, target: Destination, address: Address) -> bool:
        """Whether `target` may be reached at `address`, one of those that its name resolves to."""
        return is_public(address) or target in self._allowed or Destination(str(address), target.port) in self._allowed

    def check_url(self, url: str) -> Destination:
        """Refuses what can be refused without a look-up. Only `resolve` makes a connection safe."""
        target = url_destination(url)
        if addresses := _known_addresses(target.host):
            self.choose(target, addresses)
        return target

    def choose(self, target: Destination, addresses: Iterable[Address]) -> list[str]:
        """Those of `addresses` that are permitted, of which there must be one."""
        if permitted := [str(address) for address in addresses if self.permits(target, address)]:
            return list(dict.fromkeys(permitted))
        raise EgressRefusedError(f"{target} is not a public address; to permit it, add it to HANSEL_REPLAY_ALLOW")

    async def resolve(self, target: Destination) -> list[str]:
        """The checked addresses of `target`, best first.

        Connect to one of these and never to the name, which could resolve to another address the next time.
        """
        if addresses := _known_addresses(target.host):
            return self.choose(target, addresses)
        try:
            found = await asyncio.get_running_loop().getaddrinfo(target.host, target.port, type=socket.SOCK_STREAM)
        except (OSError, ValueError):
            raise UnresolvedHostError(f"the name {target.host} does not resolve") from None
        return self.choose(target, (ip_address(entry[4][0]) for entry in found))


def _known_addresses(host: str) -> list[Address]:
    """The addresses that need no look-up. Names under `localhost` are loopback by RFC 6761, whatever DNS says."""
    if host == "localhost" or host.endswith(".localhost"):
        return [IPv4Address("127.0.0.1"), IPv6Address("::1")]
    return [address] if (address := literal_address(host)) else []
