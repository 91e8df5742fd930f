"""Fills a local stack with the demo's runs, and says where to look."""

import asyncio
from collections.abc import Mapping
from functools import partial

from playwright.async_api import Error as PlaywrightError
from rich.text import Text

from hansel.chromium import find_chromium
from hansel.cli.foreground import run_in_foreground, sign_in_link
from hansel.cli.output import stderr, stdout, warn
from hansel.contracts.resources import Run
from hansel.demo.fleet import background_jobs, featured_jobs
from hansel.demo.folder import DemoFolder
from hansel.demo.recording import record
from hansel.demo.samples import load_samples
from hansel.demo.sites.server import Sites
from hansel.demo.submitting import Submitter
from hansel.local.folders import data_dir
from hansel.local.stack import Stack
from hansel.settings import Settings

_RECORDED = "runs.jsonl"
_SAMPLES = "samples.jsonl"


def run_demo(settings: Settings) -> None:
    folder = DemoFolder(data_dir(settings))
    with folder.serving_sites() as sites:
        env = {"HANSEL_REPLAY_ALLOW": ",".join([*settings.replay_allow, *sites.hosts])}
        run_in_foreground(settings, env=env, on_ready=partial(_fill, settings, folder, sites))


def _fill(settings: Settings, folder: DemoFolder, sites: Sites, stack: Stack) -> None:
    log = folder.load(_RECORDED)
    if log is None and not stack.why_no_replay:
        log = _record(settings, folder, sites)
    if log is None:
        warn("With no browser the agents cannot browse, so the demo has only a few runs that were recorded earlier.")
        log = folder.load(_SAMPLES) or folder.save(_SAMPLES, load_samples(sites), sites)
    sites.change_prices()

    with Submitter(stack.url, stack.key) as submitter:
        with stderr.status("Auditing the runs"):
            runs = submitter.submit(log)
        tour = {job.lesson: runs[job.id] for job in featured_jobs() if job.lesson and job.id in runs}
        if not stack.why_no_replay:
            with stderr.status("Replaying their evidence"):
                submitter.replay(tour.values(), wait=True)
            # Whoever sets HANSEL_REPLAY has said what else is to be replayed.
            if "replay" not in settings.model_fields_set:
                submitter.replay(runs.values(), wait=False)
    _print_tour(stack, sites, tour, len(runs), show_key=settings.api_key is None)


def _record(settings: Settings, folder: DemoFolder, sites: Sites) -> bytes | None:
    jobs = featured_jobs() + background_jobs()
    stderr.print(f"Scripted agents, with no model behind them, are running {len(jobs)} errands on the sample sites.")
    try:
        with stderr.status("Browsing"):
            runs = asyncio.run(record(jobs, sites, find_chromium(settings)))
    except PlaywrightError as error:
        warn(f"The browser failed: {error.message.splitlines()[0]}. Run `hansel doctor`.")
        return None
    return folder.save(_RECORDED, runs, sites)


def _print_tour(stack: Stack, sites: Sites, tour: Mapping[str, Run], total: int, *, show_key: bool) -> None:
    sections = {
        "Start here": {"Sign in": sign_in_link(stack) if show_key else f"{stack.url}/signin, with HANSEL_API_KEY"},
        "Then look at": {lesson: f"{stack.url}/runs/{run.id}" for lesson, run in tour.items()},
        "The sample sites": {name.capitalize(): sites.url(name) for name in ("flats", "shop", "museum", "forum")},
    }
    stdout.print(Text.assemble("\n", ("The demo is ready", "bold green"), f", with {total} runs by scripted agents."))
    for heading, rows in sections.items():
        stdout.print(f"\n{heading}", style="bold")
        for label, link in rows.items():
            stdout.print(f"  {label:<26}{link}", soft_wrap=True)
    stdout.print("\nPress Ctrl-C to stop.\n", style="dim")
