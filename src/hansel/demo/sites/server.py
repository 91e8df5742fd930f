"""Serves every sample site from one loopback port, each under its own `NAME.localhost`."""

import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import urlsplit

from jinja2 import Environment, PackageLoader, StrictUndefined

from hansel.demo.sites import content

NAMES = ("flats", "shop", "museum", "forum", "deals")


@dataclass(frozen=True)
class _Page:
    template: str
    values: dict[str, Any]
    status: HTTPStatus = HTTPStatus.OK


class Sites:
    """The sample sites on one port."""

    def __init__(self, port: int) -> None:
        self.port = port
        self._prices: dict[str, int] = {}
        self._templates = Environment(loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined)

    @property
    def hosts(self) -> list[str]:
        return [f"{name}.localhost:{self.port}" for name in NAMES]

    def url(self, name: str) -> str:
        return f"http://{name}.localhost:{self.port}/"

    def change_prices(self) -> None:
        self._prices = content.LATER_PRICES

    def render(self, host: str, path: str) -> tuple[HTTPStatus, str]:
        name = host.partition(".")[0]
        page = self._pages(name).get(path) or _Page("missing.html", {"sites": NAMES}, HTTPStatus.NOT_FOUND)
        return page.status, self._templates.get_template(page.template).render(url=self.url, **page.values)

    def _pages(self, name: str) -> dict[str, _Page]:
        match name:
            case "flats":
                return {"/": _Page("flats/search.html", {"flats": [flat._asdict() for flat in content.FLATS]})}
            case "shop":
                products = [item._replace(price=self._prices.get(item.slug, item.price)) for item in content.PRODUCTS]
                return {"/": _Page("shop/home.html", {"products": products})} | {
                    f"/products/{item.slug}": _Page("shop/product.html", {"product": item}) for item in products
                }
            case "museum":
                return {
                    "/": _Page("museum/home.html", {"exhibitions": content.EXHIBITIONS}),
                    "/tickets": _Page("museum/tickets.html", {"admission": content.ADMISSION}),
                    "/hours": _Page("museum/hours.html", {"hours": content.OPENING_HOURS}),
                } | {
                    f"/exhibitions/{item.slug}": _Page("museum/exhibition.html", {"exhibition": item})
                    for item in content.EXHIBITIONS
                }
            case "forum":
                return {"/": _Page("forum/home.html", {"topics": content.TOPICS})} | {
                    f"/topics/{item.slug}": _Page("forum/topic.html", {"topic": item}) for item in content.TOPICS
                }
            case "deals":
                return {"/": _Page("deals/wall.html", {}, HTTPStatus.FORBIDDEN)}
        return {}


@contextmanager
def serve_sites(port: int = 0) -> Iterator[Sites]:
    """Serves the sites from a thread. Raises `OSError` if the port is taken."""

    class Handler(BaseHTTPRequestHandler):
        wbufsize = -1

        def do_GET(self) -> None:
            status, markup = sites.render(self.headers.get("Host", ""), urlsplit(self.path).path)
            body = markup.encode()
            self.send_response(status)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Length", str(len(body)))
            # Like most real sites, these refuse to be shown in an iframe.
            self.send_header("X-Frame-Options", "DENY")
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, format: str, *args: object) -> None:
            pass

    with _Server(("127.0.0.1", port), Handler) as server:
        sites = Sites(server.server_port)
        threading.Thread(target=server.serve_forever, args=(0.1,), name="sample-sites", daemon=True).start()
        try:
            yield sites
        finally:
            server.shutdown()


class _Server(ThreadingHTTPServer):
    request_queue_size = socket.SOMAXCONN

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A browser that leaves in the middle of a page is no error.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)
