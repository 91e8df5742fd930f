"""Posts bodies from a few connections, with as little CPU as can be, since it shares the machine."""

import http.client
import queue
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

_BUSY = (429, 503)
_MOST_TRIES = 600


def post_all(url, bodies, headers, connections=4):
    """Sends each body until it is accepted, and gives the replies."""
    address = urlsplit(url)
    waiting = queue.SimpleQueue()
    for body in [*bodies, *[None] * connections]:
        waiting.put(body)

    def send(_):
        with closing(http.client.HTTPConnection(address.hostname, address.port, timeout=120)) as connection:
            return [_post(connection, address.path, body, headers) for body in iter(waiting.get, None)]

    with ThreadPoolExecutor(connections) as threads:
        return [reply for replies in threads.map(send, range(connections)) for reply in replies]


def upload_all(stack, bodies):
    return post_all(f"{stack.url}/v1/uploads", bodies, {"Authorization": f"Bearer {stack.key}"})


def _post(connection, path, body, headers):
    for _ in range(_MOST_TRIES):
        connection.request("POST", path, body, headers)
        response = connection.getresponse()
        reply = response.read()
        if response.status < 300:
            return reply
        if response.status not in _BUSY:
            break
        time.sleep(1)
    raise RuntimeError(f"{path} answered {response.status}: {reply[:300]!r}")
