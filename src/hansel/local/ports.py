"""Loopback ports."""

import errno
import http.client
import secrets
import socket
from contextlib import closing

LOOPBACK = "127.0.0.1"
# Below the range that systems give to outgoing connections, so that a restarting server finds its port still free.
_PRIVATE_PORTS = range(15000, 32000)


def why_unusable(port: int) -> str | None:
    """Why nothing can listen on `port`, or None if something can."""
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        return "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
    return None


def free_port() -> int:
    while why_unusable(port := secrets.choice(_PRIVATE_PORTS)):
        pass
    return port


def answers_ok(port: int, path: str) -> bool:
    with closing(http.client.HTTPConnection(LOOPBACK, port, timeout=5)) as connection:
        try:
            connection.request("GET", path)
            return connection.getresponse().status == http.HTTPStatus.OK
        except (OSError, http.client.HTTPException):
            return False
