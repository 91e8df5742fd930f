"""Pages a second of a warm replayer, beside a plain script that launches a browser for each page.

    python -m benchmarks.replay_speed [PAGES]

Both open the same pages, choose a sort, and keep a screenshot and the HTML. The replayer also guards the traffic, waits
for the page to settle, checks and highlights the snippets, and makes the copy self-contained. The two take turns, so
that a busy machine slows both alike.
"""

import asyncio
import statistics
import sys
import time
from collections.abc import Awaitable, Callable

from playwright.async_api import async_playwright

from benchmarks.replay_cases.case import do, shop
from benchmarks.replay_cases.controls import SORT
from benchmarks.replay_cases.running import report_quoting
from benchmarks.replay_cases.site import Site
from hansel.chromium import find_chromium
from hansel.contracts.trajectory import Step, Trajectory
from hansel.settings import Settings
from hansel_replayer.replayer import Replayer

TARGET = 1.3
ROUNDS = 5
QUOTE = "Dunlin Mini £395"


async def pages_a_second(handle: Callable[[int], Awaitable[None]], pages: int, at_once: int) -> float:
    numbers = iter(range(pages))

    async def work() -> None:
        for number in numbers:
            await handle(number)

    started = time.perf_counter()
    await asyncio.gather(*(work() for _ in range(at_once)))
    return pages / (time.perf_counter() - started)


async def compare(site: Site, pages: int) -> float:
    settings = Settings(replay_allow=[site.address])
    chromium = find_chromium(settings)
    sort = do("select", value="Lowest price", role="combobox", name="Sort by").logged
    async with async_playwright() as playwright, Replayer(settings) as replayer:

        async def replay(number: int) -> None:
            trajectory = Trajectory(steps=[Step(url=f"{site.url}/?n={number}", actions=[sort]), Step(text=QUOTE)])
            (capture,) = await replayer.replay(trajectory, report_quoting(trajectory, [QUOTE]))
            assert (capture.snapshot.status, capture.snapshot.snippets) == ("restored", {"s0": "same"})

        async def launch(number: int) -> None:
            async with await playwright.chromium.launch(executable_path=chromium) as browser:
                page = await browser.new_page(viewport={"width": 1280, "height": 800})
                await page.goto(f"{site.url}/?n={number}")
                await page.get_by_role("combobox", name="Sort by").select_option(label="Lowest price")
                await page.screenshot(type="jpeg")
                assert "Dunlin Mini" in await page.content()

        await asyncio.gather(replay(0), launch(0))
        many = settings.replay_concurrency
        ways = {"plain script": (launch, 1), f"plain script, {many} at once": (launch, many)}
        ways |= {"replayer, 1 at once": (replay, 1), "replayer": (replay, many)}
        rates: dict[str, list[float]] = {name: [] for name in ways}
        for _ in range(ROUNDS):
            for name, (handle, at_once) in ways.items():
                rates[name].append(await pages_a_second(handle, max(pages // ROUNDS, many), at_once))
    medians = {name: statistics.median(rounds) for name, rounds in rates.items()}
    for name, rate in medians.items():
        print(f"{name:26}{rate:6.2f} pages/s{rate / medians['plain script']:7.2f} times the plain script")
    return medians["replayer"] / medians["plain script"]


if __name__ == "__main__":
    with Site({"/": shop(SORT)}) as served:
        sys.exit(asyncio.run(compare(served, int(sys.argv[1]) if sys.argv[1:] else 50)) < TARGET)
