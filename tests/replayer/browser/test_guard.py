"""The guarded server is a second one of our own on loopback, which is not on the allow list."""

import socket

import pytest

from benchmarks.replay_cases.case import page
from benchmarks.replay_cases.site import Reply, Site, redirect
from tests.replayer.sites import act, replay, run_of, uses_shared_browser

pytestmark = uses_shared_browser


@pytest.fixture
def guarded():
    with Site({"/": "private"}) as server:
        yield server
        assert server.connections == 0


@pytest.mark.parametrize("way", ["address", "name", "redirect", "script", "refresh", "link"])
async def test_no_way_leads_to_a_guarded_server(shared_replayer, site, guarded, way):
    site.pages |= {
        "/redirect": redirect(guarded.url),
        "/script": page("Moved", "", f"location = '{guarded.url}'"),
        "/refresh": f"<meta http-equiv=refresh content='0;url={guarded.url}'>",
        "/link": page("Links", f"<a href={guarded.url}>Onward</a>"),
    }
    urls = {"address": guarded.url, "name": guarded.url.replace("127.0.0.1", "localhost")}
    actions = [act("click", "Onward")] * (way == "link")
    capture = await replay(shared_replayer, urls.get(way, f"{site.url}/{way}"), *actions)
    assert (capture.snapshot.status, capture.snapshot.snippets) == ("refused", {"s0": "unchecked"})
    assert "HANSEL_REPLAY_ALLOW" in capture.snapshot.reason
    assert capture.html is None


async def test_nothing_in_a_page_reaches_a_guarded_server(shared_replayer, site, guarded):
    reach = """(to) => Promise.allSettled([fetch(`http://${to}/fetch`),
        new Promise((done) => new WebSocket(`ws://${to}/socket`).onclose = done),
        new Promise((done) => new EventSource(`http://${to}/events`).onerror = done)])"""
    parts = "<img src=//{0}/image><iframe src=//{0}/frame></iframe><link rel=preconnect href=//{0}>"
    script = f"""navigator.sendBeacon('{guarded.url}'); open('{guarded.url}');
        const worker = new Promise((done) => new Worker('/worker.js').onmessage = done);
        Promise.all([worker, ({reach})('{guarded.address}'), ({reach})('{site.address}')])
            .then(() => $('p').textContent = 'The answer is here')"""
    worker = f"({reach})('{guarded.address}').then(() => postMessage(1))"
    site.pages |= {
        "/": page("Busy", "<p></p><img src=/hop>" + parts.format(guarded.address), script),
        "/hop": redirect(guarded.url),
        "/worker.js": Reply(worker, headers={"Content-Type": "text/javascript"}),
    }
    capture = await replay(shared_replayer, site.url)
    assert capture.snapshot.snippets == {"s0": "same"}
    assert {"/fetch", "/socket", "/events"} <= {asked.path for asked in site.requests}


async def test_a_live_page_keeps_the_guard_and_has_no_udp(shared_replayer, site, guarded):
    site.pages["/"] = page("Call", "<p>The answer is here<iframe></iframe>")
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        udp.setblocking(False)
        call = """async (port) => {
            const Peer = window.RTCPeerConnection ?? frames[0].RTCPeerConnection;
            if (!Peer) return;
            const peer = new Peer({iceServers: [{urls: `stun:127.0.0.1:${port}`}]});
            peer.createDataChannel('a');
            await peer.setLocalDescription();
            await new Promise((done) => setTimeout(done, 1000)) }"""
        async with shared_replayer.open(*run_of(site.url), 0) as restored:
            await restored.page.evaluate(call, udp.getsockname()[1])
            assert (
                await restored.page.evaluate(
                    "(url) => fetch(url, {mode: 'no-cors'}).catch(() => 'refused')", guarded.url
                )
                == "refused"
            )
        with pytest.raises(BlockingIOError):
            udp.recv(1)


async def test_other_schemes_and_downloads_are_refused(shared_replayer, site, tmp_path):
    (secret := tmp_path / "own.html").write_text("The answer is here")
    site.pages |= {
        "/file": redirect(secret.as_uri()),
        "/download": Reply(b"bytes", headers={"Content-Disposition": "attachment"}),
    }
    for url in (secret.as_uri(), f"{site.url}/file", f"{site.url}/download"):
        capture = await replay(shared_replayer, url)
        assert (capture.snapshot.status, capture.html) == ("refused", None), url
