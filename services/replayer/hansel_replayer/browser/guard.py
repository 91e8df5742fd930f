"""The egress guard: a SOCKS5 proxy on loopback that checks the very address it connects to.

Playwright's request routing misses redirects and WebSockets. A proxy sees every connection, and since the browser
hands it names, not addresses, a name cannot resolve one way for the check and another for the connection.
"""

import asyncio
import socket
from contextlib import suppress
from typing import Self

from hansel.egress import Destination, EgressPolicy, EgressRefusedError, UnresolvedHostError, destination

_VERSION, _CONNECT, _NAME = 5, 1, 3
_ADDRESS_TYPES = {1: (socket.AF_INET, 4), 4: (socket.AF_INET6, 16)}
_NO_AUTHENTICATION = b"\x05\x00"
_GRANTED = b"\x05\x00\x00\x01" + bytes(6)
_DENIED = b"\x05\x02\x00\x01" + bytes(6)
_CONNECT_SECONDS = 8
_CHUNK = 1 << 16


class Guard:
    """One proxy for one browser context, so that refusals and bytes are counted for that context alone."""

    def __init__(self, policy: EgressPolicy, max_bytes: float) -> None:
        self._policy = policy
        self._connections: set[asyncio.Task[None]] = set()
        self.bytes_left = max_bytes
        self.refusals: dict[Destination, str] = {}
        """Why policy forbade each destination that it did."""
        self.failures: dict[Destination, str] = {}
        """Why each permitted destination that did not answer could not be reached."""

    async def __aenter__(self) -> Self:
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._server.close()
        for connection in self._connections:
            connection.cancel()
        await asyncio.gather(*self._connections, return_exceptions=True)

    @property
    def url(self) -> str:
        return f"socks5://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        connection = asyncio.create_task(self._serve(reader, writer))
        self._connections.add(connection)
        connection.add_done_callback(self._connections.discard)
        connection.add_done_callback(lambda _: writer.close())

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, ValueError, asyncio.IncompleteReadError, EgressRefusedError):
            async with asyncio.timeout(_CONNECT_SECONDS):
                target = await _read_request(reader, writer)
            upstream = await self._connect(target) if self.bytes_left > 0 else None
            writer.write(_GRANTED if upstream else _DENIED)
            if upstream:
                site_reader, site_writer = upstream
                await asyncio.gather(self._relay(reader, site_writer), self._relay(site_reader, writer))

    async def _connect(self, target: Destination) -> tuple[asyncio.StreamReader, asyncio.StreamWriter] | None:
        try:
            addresses = await self._policy.resolve(target)
        except EgressRefusedError as error:
            self.refusals[target] = str(error)
            return None
        except UnresolvedHostError as error:
            self.failures[target] = str(error)
            return None
        for address in addresses[:3]:
            with suppress(OSError):
                return await asyncio.wait_for(asyncio.open_connection(address, target.port), _CONNECT_SECONDS)
        self.failures[target] = f"{target} accepts no connection"
        return None

    async def _relay(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        try:
            with suppress(OSError):
                while self.bytes_left > 0 and (chunk := await source.read(_CHUNK)):
                    self.bytes_left -= len(chunk)
                    sink.write(chunk)
                    await sink.drain()
        finally:
            sink.close()


async def _read_request(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> Destination:
    """The destination of a CONNECT request (RFC 1928). Nothing else is served, UDP least of all."""
    version, methods = await reader.readexactly(2)
    if version != _VERSION:
        raise ValueError("not SOCKS5")
    await reader.readexactly(methods)
    writer.write(_NO_AUTHENTICATION)
    _, command, _, kind = await reader.readexactly(4)
    if command != _CONNECT or (kind != _NAME and kind not in _ADDRESS_TYPES):
        raise ValueError("not a CONNECT request")
    if kind == _NAME:
        host = (await reader.readexactly((await reader.readexactly(1))[0])).decode()
    else:
        family, length = _ADDRESS_TYPES[kind]
        host = socket.inet_ntop(family, await reader.readexactly(length))
    return destination(host, int.from_bytes(await reader.readexactly(2)))
