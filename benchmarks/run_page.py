"""How long a run's page takes to open, for 1,000 steps beside 10.

    python -m benchmarks.run_page

The two are opened in turn. In the browser, the time runs from navigation until the evidence page's snippet is marked.
"""

import json
import statistics
import time

import httpx
from playwright.sync_api import sync_playwright

from benchmarks.harness.deployment import deployment, wait_for_count
from benchmarks.harness.runs import generated_run
from hansel.chromium import find_chromium
from hansel.settings import Settings

SIZES = (10, 1000)
ROUNDS = 20


def medians(open_page, paths):
    """Milliseconds for each path. The first round only warms up."""
    times = {path: [] for path in paths}
    for _ in range(ROUNDS + 1):
        for path in paths:
            started = time.perf_counter()
            open_page(path)
            times[path].append(1000 * (time.perf_counter() - started))
    return [statistics.median(times[path][1:]) for path in paths]


def main():
    chromium = find_chromium(Settings())
    with deployment() as stack, httpx.Client(base_url=stack.url, timeout=120, trust_env=False) as http:
        http.headers["Authorization"] = f"Bearer {stack.key}"
        http.post("/v1/uploads", content=json.dumps([generated_run(size, steps=size) for size in SIZES]))
        wait_for_count(stack.database_url, "reports", len(SIZES))
        runs = sorted(http.get("/v1/runs").json()["items"], key=lambda run: run["steps"])
        paths = [f"/runs/{run['id']}" for run in runs]
        results = {"server": medians(lambda path: http.get(path).raise_for_status(), paths)}
        with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
            page = browser.new_page(extra_http_headers={"Authorization": http.headers["Authorization"]})

            def show(path):
                page.goto(stack.url + path)
                page.wait_for_function("() => document.querySelector('.logged mark')")

            results["browser"] = medians(show, paths)
    for name, (short, long) in results.items():
        print(f"{name}: {short:.0f} ms for 10 steps, {long:.0f} ms for 1,000: {long / short:.2f} times")


if __name__ == "__main__":
    main()
