"""How often replay brings a page back and classes its snippets rightly, beside just opening its address.

    python -m benchmarks.replay_fidelity [WORDS IN A CASE'S NAME]

Each log is made by really browsing a local site, which then changes. A page counts as restored when its frozen copy,
opened without scripts or network, shows an element that is there only in the agent's state.
The replayer's own status is not asked.
"""

import asyncio
import sys
from collections import Counter
from contextlib import ExitStack

from playwright.async_api import Browser, async_playwright

from benchmarks.replay_cases.case import Case
from benchmarks.replay_cases.running import CASES, copy_shows, new_context, page_text, record, shows
from benchmarks.replay_cases.site import Site
from hansel.chromium import find_chromium
from hansel.settings import Settings
from hansel_replayer.replayer import Replayer

TARGET = 0.95
COLUMNS = ("pages", "replayed", "opened", "snippets", "replayed right", "opened right")


async def measure(browser: Browser, replayer: Replayer, site: Site, case: Case) -> Counter[str]:
    trajectory, report = await record(browser, site, case)
    (capture,) = await replayer.replay(trajectory, report)
    restored = bool(case.proof and capture.html) and await copy_shows(browser, capture.html or b"", case.proof)
    classed = dict(zip(case.snippets, capture.snapshot.snippets.values(), strict=True))
    opened, classed_plainly = await just_open(browser, trajectory.steps[-1].url or "", case)
    if classed != case.snippets or capture.snapshot.status != case.status or restored != bool(case.proof):
        print(f"miss: {case.name}: {capture.snapshot.status} ({capture.snapshot.reason}), shown {restored}, {classed}")
    right, plainly_right = (len(found.items() & case.snippets.items()) for found in (classed, classed_plainly))
    counts = (bool(case.proof), restored, opened, len(case.snippets), right, plainly_right)
    return Counter(dict(zip(COLUMNS, map(int, counts), strict=True)))


async def just_open(browser: Browser, url: str, case: Case) -> tuple[bool, dict[str, str]]:
    """What a link gives: the page once its network is idle, free to be scrolled, and a search for each snippet."""
    async with await new_context(browser) as context:
        page = await context.new_page()
        response = await page.goto(url, wait_until="networkidle")
        text = " ".join((await page_text(page)).split())
        found = {quote: "same" if " ".join(quote.split()) in text else "gone" for quote in case.snippets}
        classed = found if response and response.ok else dict.fromkeys(found, "unchecked")
        return bool(case.proof) and await shows(page, case.proof, in_view=False), classed


async def main(words: str) -> int:
    cases = [case for case in CASES if words in f"{case.difficulty} {case.name}"]
    rows: dict[str, Counter[str]] = {}
    with ExitStack() as running:
        sites = [running.enter_context(Site(case.pages)) for case in cases]
        settings = Settings(replay_allow=[site.address for site in sites])
        async with async_playwright() as playwright, Replayer(settings) as replayer:
            browser = await playwright.chromium.launch(executable_path=find_chromium(settings))
            for site, case in zip(sites, cases, strict=True):
                rows.setdefault(case.difficulty, Counter()).update(await measure(browser, replayer, site, case))
    total = rows["all"] = sum(rows.values(), Counter[str]())
    print(f"{'':14}" + "".join(f"{column:>16}" for column in COLUMNS))
    for name, row in rows.items():
        print(f"{name:14}" + "".join(f"{row[column]:>16}" for column in COLUMNS))
    restored, opened = (total[column] / max(total["pages"], 1) for column in COLUMNS[1:3])
    right, plainly_right = (total[column] / max(total["snippets"], 1) for column in COLUMNS[4:])
    print(f"\npages restored:         {restored:.1%} (just opening the URL: {opened:.1%})")
    print(f"snippets classed right: {right:.1%} (just opening the URL: {plainly_right:.1%})")
    return int(min(restored, right) < TARGET)


if __name__ == "__main__":
    sys.exit(asyncio.run(main(" ".join(sys.argv[1:]))))
