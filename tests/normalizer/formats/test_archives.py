"""The formats that are zip files."""

import io
import json
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import zstandard

from hansel.contracts.trajectory import MASK, Target
from tests.normalizer.logs import ANSWER, SAMPLES, actions, lines, read, read_one, shown

FORM = """<title>Shop</title>
<form action="/found"><label>Query <input name="q"></label><input type="password" id="x">
<select name="sort"><option>Newest<option value="low">Lowest price</select><button>Go</button></form>
<p hidden>old</p>"""
FOUND = """<title>Found</title><p>Fjord kettle <b>$24.50</b></p><iframe srcdoc="<p>Free delivery"></iframe>
<p id="s"></p><script>s.attachShadow({mode: "open"}).innerHTML = "In stock"</script>"""


class Shop(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write((FORM if self.path == "/" else FOUND).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def shop():
    with ThreadingHTTPServer(("127.0.0.1", 0), Shop) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


async def test_a_trace_that_playwright_has_just_recorded(shop, chromium_path, tmp_path):
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        context = await (await playwright.chromium.launch(executable_path=chromium_path)).new_context()
        await context.tracing.start(snapshots=True, screenshots=True)
        page = await context.new_page()
        await page.goto(shop)
        await page.get_by_label("Query").fill("kettle")
        await page.locator("#x").fill("plum" + "pudding")
        await page.select_option("select", label="Lowest price")
        await page.get_by_role("button", name="Go").click()
        await page.wait_for_url("**/found*")
        await page.get_by_text("Fjord kettle").hover()
        await context.tracing.stop(path=tmp_path / "trace.zip")

    run = read_one((tmp_path / "trace.zip").read_bytes())
    assert [action.value for action in actions(run, "navigate", "type", "select")] == [
        shop,
        "kettle",
        MASK,
        "Lowest price",
    ]
    assert actions(run, "click")[0].target == Target(role="button", name="Go", description="<button>")
    assert '<select name="sort" value="Lowest price">' in shown(run)[shop]
    assert "old" not in shown(run)[shop]
    assert (run.steps[-1].url, run.steps[-1].title) == (f"{shop}found?q=kettle&sort=low", "Found")
    assert run.steps[-1].text == "Fjord kettle $24.50\nIn stock\nFree delivery"
    assert run.steps[-1].screenshot.startswith("data:image/jpeg;base64,/9j/")
    assert "pudding" not in run.model_dump_json()


def call(number, method, **params):
    return {"type": "before", "callId": f"call@{number}", "method": method, "params": params}


def snapshot(number, html):
    details = {"callId": f"call@{number}", "snapshotName": f"after@call@{number}", "frameUrl": "https://shop.example/"}
    return [
        {"type": "after", "callId": f"call@{number}"},
        {"type": "frame-snapshot", "snapshot": {**details, "html": html}},
    ]


def test_an_older_trace_names_its_snapshots():
    run = read_one(lines(*snapshot(1, ["P", {}, "Fjord"]), *snapshot(2, ["DIV", {}, [[1, 1]], "$24.50"])))
    assert [step.text for step in run.steps] == ["Fjord", "Fjord\n$24.50"]


def test_a_trace_without_snapshots_still_says_where_it_went():
    run = read_one(lines(call(1, "goto", url="https://a.example/"), call(2, "goto", url="https://b.example/")))
    assert [step.url for step in run.steps] == [None, "https://a.example/", "https://b.example/"]


def test_snapshots_that_unfold_without_end_are_refused():
    doubling = [event for number in range(2, 30) for event in snapshot(number, ["P", {}, *[[[1, 0]]] * 50])[1:]]
    runs, [problem] = read(lines(snapshot(1, "x" * 10**6)[1], *doubling, {"type": "after", "callId": "call@29"}))
    assert runs == []
    assert "unfold" in problem.message


def test_an_inspect_archive_gives_its_samples():
    sample = json.loads((SAMPLES / "inspect.json").read_bytes())["samples"][0]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("header.json", "{}")
        archive.writestr("summaries.json", "[{}]")
        archive.writestr("samples/1_epoch_1.json", json.dumps(sample))
        archive.writestr("samples/1_epoch_2.json", zstandard.compress(json.dumps({**sample, "epoch": 2}).encode()))
        # Inspect packs with zstd, which zipfile cannot write before Python 3.14.
        archive.infolist()[-1].compress_type = 93
    runs, problems = read(packed.getvalue())
    assert ([(run.id, run.answer) for run in runs], problems) == ([("kettle-1", ANSWER), ("kettle-1#2", ANSWER)], [])
