"""The time from a click in the live view to the frame that shows its effect.

    python -m benchmarks.live_latency [--clicks N]

A real browser opens the run page of a private stack and clicks the sample flat search's "Furnished only" box, which
redraws the list. The clock runs inside that browser, from the release of the button until the canvas shows the new
list: through the WebSocket, the api, NATS, the replayer's Chromium and all the way back. The yardstick, taken in the
same run, is the same click sent straight to a Chromium whose screencast is read with nothing in between.
"""

import argparse
import asyncio
import base64
import statistics
import time

from playwright.async_api import async_playwright

from benchmarks.harness.deployment import deployment
from hansel import Client
from hansel.chromium import find_chromium
from hansel.demo.fleet import featured_jobs
from hansel.demo.recording import record
from hansel.demo.sites.server import serve_sites
from hansel.settings import Settings

TARGET_MS = 150
WARM_UP_CLICKS = 5
PAUSE_SECONDS = 0.25

# The last card is there only while the box is clear, so a pixel of its picture says which list is shown.
AWAIT_OTHER_LIST = """(screen, [x, y]) => {
  const colour = () => screen.getContext("2d").getImageData(x, y, 1, 1).data.slice(0, 3);
  const before = colour();
  window.latency = new Promise((resolve) => {
    let clickedAt;
    screen.addEventListener("mouseup", (event) => (clickedAt = event.timeStamp), { once: true });
    new MutationObserver((_, observer) => {
      if (colour().every((now, channel) => Math.abs(now - before[channel]) < 30)) return;
      observer.disconnect();
      resolve(performance.now() - clickedAt);
    }).observe(screen, { attributeFilter: ["data-frame"] });
  });
}"""


async def through_hansel(browser, stack, run_id, box, probe, clicks):
    page = await browser.new_page(viewport={"width": 1400, "height": 1200})
    await page.goto(f"{stack.url}/signin?next=/runs/{run_id}#key={stack.key}")
    await page.get_by_role("tab", name="Live").click()
    await page.get_by_role("button", name="Open the live page").click()
    await page.locator(".live[data-state=live]").wait_for()
    screen = page.locator(".live-screen")
    scale = await screen.evaluate("screen => screen.clientWidth / screen.width")
    await screen.hover(position={"x": box["x"] * scale, "y": box["y"] * scale})
    latencies = []
    for _ in range(clicks):
        await asyncio.sleep(PAUSE_SECONDS)
        await screen.evaluate(AWAIT_OTHER_LIST, [probe["x"], probe["y"]])
        await page.mouse.down()
        await page.mouse.up()
        latencies.append(await asyncio.wait_for(page.evaluate("latency"), 30))
    await page.close()
    return latencies


async def direct(page, box, clicks):
    devtools = await page.context.new_cdp_session(page)
    frames = asyncio.Queue()

    async def on_frame(event):
        frames.put_nowait((time.perf_counter(), len(base64.b64decode(event["data"]))))
        await devtools.send("Page.screencastFrameAck", {"sessionId": event["sessionId"]})

    devtools.on("Page.screencastFrame", on_frame)
    await devtools.send("Page.startScreencast", {"format": "jpeg", "quality": 80})
    _, size = await frames.get()
    await page.mouse.move(**box)
    latencies = []
    for _ in range(clicks):
        await asyncio.sleep(PAUSE_SECONDS)
        while not frames.empty():
            _, size = frames.get_nowait()
        await page.mouse.down()
        clicked_at = time.perf_counter()
        await page.mouse.up()
        # One card more or less changes the picture's size by far more than a pressed box does.
        async with asyncio.timeout(30):
            while True:
                arrived_at, new_size = await frames.get()
                if arrived_at > clicked_at and abs(new_size - size) > size / 50:
                    break
        latencies.append((arrived_at - clicked_at) * 1000)
        size = new_size
    await page.close()
    return latencies


async def middle_of(locator):
    box = await locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


async def measure(stack, sites, clicks):
    chromium = find_chromium(Settings())
    [run] = record([job for job in featured_jobs() if job.id == "forgotten-sort"], sites, chromium)
    with Client(stack.url, stack.key) as client:
        [run_id] = client.wait_for_upload(client.upload(run).id).run_ids
        client.wait_for_run(run_id)
    async with async_playwright() as playwright, await playwright.chromium.launch(executable_path=chromium) as browser:
        page = await browser.new_page(viewport={"width": 1280, "height": 800})
        await page.goto(sites.url("flats"))
        box = await middle_of(page.get_by_label("Furnished only"))
        probe = await middle_of(page.locator("article").last.locator(".roof").first)
        return {
            "Screencast alone": await direct(page, box, clicks),
            "Live view": await through_hansel(browser, stack, run_id, box, probe, clicks),
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--clicks", type=int, default=60)
    clicks = parser.parse_args().clicks
    with serve_sites() as sites, deployment({"replayer": 1}, HANSEL_REPLAY_ALLOW=",".join(sites.hosts)) as stack:
        results = asyncio.run(measure(stack, sites, clicks + WARM_UP_CLICKS))
    medians = {}
    for name, latencies in results.items():
        timed = latencies[WARM_UP_CLICKS:]
        medians[name] = statistics.median(timed)
        p95 = statistics.quantiles(timed, n=20)[-1]
        print(f"{name:<18}median {medians[name]:5.0f} ms   p95 {p95:5.0f} ms   ({len(timed)} clicks)")
    ratio = medians["Live view"] / medians["Screencast alone"]
    print(f"The live view takes {ratio:.2f} times as long. Its target is a median under {TARGET_MS} ms.")


if __name__ == "__main__":
    main()
