"""A small site whose controls show their effect in the address, and a reviewer who speaks the WebSocket protocol."""

import asyncio
import json
import threading
from contextlib import asynccontextmanager, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from websockets.asyncio.client import connect

from hansel.runtime.backend import Backend
from hansel_replayer.live.host import serve_live
from tests.fixtures.services import sample_run

ROW_HEIGHT = 40
ROWS = {
    "field": '<input oninput="say(this.value)">',
    "select": """<select aria-label="Order" onchange="say(this.value)"><option>Newest<option disabled>Nearest
        <optgroup label="Price"><option>Cheapest<option>&lt;b>Dearest</optgroup></select>""",
    "frame": '<iframe src="/framed" style="border: 0"></iframe>',
    "link": '<a href="/next">Next</a>',
    "tab": '<a href="/tab" target="_blank">New tab</a>',
    "prompt": """<button onclick="say(prompt('Your <b>town</b>?', 'York'))">Ask</button>""",
    "guarded": '<a href="GUARDED">Private</a>',
    "spin": '<button onclick="setInterval(() => (document.body.bgColor = Date.now() % 1e6), 20)">Spin</button>',
    "nagging": '<a href="/nagging" target="_blank">Nag</a>',
    "hang": '<button onclick="for (;;);">Hang</button>',
    "noise": '<a href="/noise">Noise</a>',
}
_STYLE = f"""<style>body {{ margin: 0 }}
body > :not(script) {{ display: block; box-sizing: border-box; width: 300px; height: {ROW_HEIGHT}px }}</style>"""
_HOME = f"""<title>Prices</title>{_STYLE}<body onscroll="say(`scrolled-${{scrollY}}`)">{"".join(ROWS.values())}
<p>Day ticket $18</p><p style="height: 3000px"></p>
<script>function say(what) {{ history.replaceState(0, "", `#${{what}}`) }}</script>"""
_PAGES = {
    "/framed": f'{_STYLE}<select onchange="parent.say(this.value)"><option>Small<option>Large</select>',
    "/nagging": "<script>history.replaceState(0, '', `#${confirm('Stay?')}`)</script>",
    "/noise": """<body style="margin: 0"><canvas id=c width=1280 height=800></canvas><script>
        const image = new ImageData(1280, 800);
        image.data.forEach((_, index) => (image.data[index] = index % 4 == 3 || Math.random() < 0.5 ? 255 : 0));
        c.getContext("2d").putImageData(image, 0, 0)</script>""",
}


@contextmanager
def serving_site(guarded_url=""):
    """Gives the server, with its `.host` and the `.paths` that were asked for."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.paths.append(self.path)
            body = _HOME.replace("GUARDED", guarded_url) if self.path == "/" else _PAGES.get(self.path, "<p>Elsewhere")
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(f"<!doctype html>{body}".encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.paths, server.host = [], f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


async def audit_visit(pipeline, site):
    """The id of a run whose only page, and evidence, is the site's."""
    step = {"url": f"http://{site.host}/", "title": "Prices", "text": "Day ticket $18"}
    [run] = await pipeline.audit(sample_run(site.host, steps=[step]))
    return run["id"]


@asynccontextmanager
async def hosting(pipeline, **settings):
    """One more replayer's offer of live views, on a connection of its own."""
    backend = Backend(pipeline.settings.model_copy(update=settings))
    async with backend.opened(), serve_live(backend, pipeline.replayer):
        await backend.bus.client.flush()
        yield backend


def middle_of(row):
    return {"x": 100, "y": (list(ROWS).index(row) + 0.5) * ROW_HEIGHT}


class Reviewer:
    def __init__(self, socket):
        self.socket = socket
        self.frames = []
        self.draws = True

    async def send(self, type, **fields):
        await self.socket.send(json.dumps({"type": type, **fields}))

    async def click(self, row):
        for type in ("down", "up"):
            await self.send(type, **middle_of(row))

    async def receive(self):
        message = await self.socket.recv()
        if isinstance(message, str):
            return json.loads(message)
        self.frames.append(message[4:])
        number = int.from_bytes(message[:4])
        if self.draws:
            await self.send("drawn", frame=number)
        return {"type": "frame", "number": number}

    async def expect(self, type, **fields):
        """The next notice or frame with these fields; an `url` need only end with the given one."""
        ending = fields.pop("url", "")
        async with asyncio.timeout(90):
            while True:
                notice = await self.receive()
                if notice.items() >= {"type": type, **fields}.items() and notice.get("url", "").endswith(ending):
                    return notice
                assert notice["type"] != "closed", notice


@asynccontextmanager
async def reviewing(pipeline, *, run_id=None, page=0, headers=None, url=None):
    url = f"{(url or pipeline.url).replace('http', 'ws')}/runs/{run_id or pipeline.run_id}/pages/{page}/live"
    headers = {"Authorization": f"Bearer {pipeline.key}"} if headers is None else headers
    async with connect(url, additional_headers=headers, proxy=None, open_timeout=60) as socket:
        yield Reviewer(socket)
