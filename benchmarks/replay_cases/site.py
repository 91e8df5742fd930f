"""A web site on loopback whose pages can differ between the day of the run and the day of the replay."""

import re
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Self
from urllib.parse import parse_qsl, urlsplit


@dataclass(frozen=True)
class Asked:
    method: str
    path: str
    values: dict[str, str]
    """The query's and the posted form's."""
    cookie: str
    today: bool


@dataclass(frozen=True)
class Reply:
    body: str | bytes = ""
    """In text, `«a¦b»` reads `a` on the day of the run and `b` today."""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    delay: float = 0


Handler = str | Reply | Callable[[Asked], str | Reply]


def redirect(to: str, **headers: str) -> Reply:
    return Reply(status=303, headers={"Location": to, **{name.replace("_", "-"): v for name, v in headers.items()}})


class Site:
    """Serves `pages` by path, on a free port, and remembers what it was asked."""

    def __init__(self, pages: Mapping[str, Handler] | None = None) -> None:
        self.pages = dict(pages or {})
        self.today = True
        self.requests: list[Asked] = []
        self.connections = 0
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _handler(self))
        self._server.socket.listen(128)
        self.address = f"127.0.0.1:{self._server.server_port}"
        self.url = f"http://{self.address}"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def answer(self, asked: Asked) -> Reply:
        self.requests.append(asked)
        handler = self.pages.get(asked.path, Reply("Not found", 404))
        reply = handler(asked) if callable(handler) else handler
        return Reply(reply) if isinstance(reply, str) else reply


def _handler(site: Site) -> type[BaseHTTPRequestHandler]:
    class Serve(BaseHTTPRequestHandler):
        def handle(self) -> None:
            site.connections += 1
            with suppress(ConnectionError):
                super().handle()

        def respond(self) -> None:
            url = urlsplit(self.path)
            posted = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
            values = dict(parse_qsl(url.query) + parse_qsl(posted))
            reply = site.answer(Asked(self.command, url.path, values, self.headers.get("Cookie", ""), site.today))
            body = reply.body
            if isinstance(body, str):
                body = re.sub("«(.*?)¦(.*?)»", r"\2" if site.today else r"\1", body, flags=re.DOTALL).encode()
            time.sleep(reply.delay)
            self.send_response(reply.status)
            for name, value in ({"Content-Type": "text/html; charset=utf-8"} | reply.headers).items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST = do_PUT = do_DELETE = respond  # noqa: N815

        def log_message(self, *_: object) -> None:
            pass

    return Serve
