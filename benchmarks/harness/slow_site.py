"""A site on loopback whose pages take their time."""

import secrets
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class SlowSite(ThreadingHTTPServer):
    def __init__(self, delay=0.0):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"127.0.0.1:{self.server_port}"
        self.delay = delay
        self.asked, self.released = threading.Event(), threading.Event()
        self.released.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    @contextmanager
    def holding(self):
        """Answers nothing inside the block. Yields an event that is set once a request has come."""
        self.asked.clear()
        self.released.clear()
        try:
            yield self.asked
        finally:
            self.released.set()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.set()
        self.server.released.wait()
        time.sleep(self.server.delay)
        page = b"<!doctype html><title>Ferry fares</title><h1>Ferry fares</h1><p>Day return $27</p>"
        with suppress(ConnectionError):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.send_header("Content-Length", str(len(page)))
            self.end_headers()
            self.wfile.write(page)

    def log_message(self, *line):
        pass


def run_on(site):
    """A run, different each time, whose one evidence page is on `site`."""
    url = f"http://{site.address}/fares/{secrets.token_hex(6)}"
    return {
        "format": "hansel.trajectory/1",
        "task": "What does a day return on the ferry cost?",
        "answer": "A day return costs $27.",
        "steps": [{"url": url, "title": "Ferry fares", "text": "Ferry fares\nDay return $27"}],
    }
