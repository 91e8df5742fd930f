"""Fills a local stack with the demo's runs, and says where to look."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from playwright.async_api import Error as PlaywrightError
from rich.text import Text

from hansel.chromium import find_chromium
from hansel.cli.foreground import run_in_foreground, sign_in_link
from hansel.cli.output import stderr, stdout, warn
from hansel.client.client import Client
from hansel.contracts.resources import Run
from hansel.demo.fleet import Job, background_jobs, featured_jobs
from hansel.demo.folder import DemoFolder
from hansel.demo.recording import record
from hansel.demo.samples import load_samples
from hansel.demo.sites.server import Sites
from hansel.demo.submitting import ensure_replays, submit
from hansel.local.folders import data_dir
from hansel.local.stack import Stack
from hansel.settings import Settings


def run_demo(settings: Settings, *, quick: bool) -> None:
    folder = DemoFolder(data_dir(settings))
    with folder.serving_sites() as sites:
        env = {"HANSEL_REPLAY_ALLOW": ",".join([*settings.replay_allow, *sites.hosts])}
        run_in_foreground(settings, env=env, on_ready=lambda stack: _Demo(settings, folder, sites, stack).fill(quick))


@dataclass(frozen=True)
class _Demo:
    settings: Settings
    folder: DemoFolder
    sites: Sites
    stack: Stack

    def fill(self, quick: bool) -> None:
        """The featured runs come first, so that there is something to look at while the others are made."""
        with Client(self.stack.url, self.stack.key) as client:
            featured = self._recorded("featured", featured_jobs())
            self.sites.change_prices()
            runs = self._submit(client, featured or self._samples(), wait_for_replays=True)
            self._print_tour(runs)
            if featured and not quick and (background := self._recorded("background", background_jobs())):
                runs |= self._submit(client, background, wait_for_replays=False)
        stdout.print(f"All {len(runs)} runs are in. Press Ctrl-C to stop.", style="dim")

    def _recorded(self, name: str, jobs: Sequence[Job]) -> bytes | None:
        """The log of an earlier start, else a new one, if there is a browser to make it."""
        if (log := self.folder.load(name)) or self.stack.why_no_replay:
            return log
        stderr.print(f"Scripted agents (no model) are running {len(jobs)} errands on the sample sites.", soft_wrap=True)
        try:
            with stderr.status("Browsing"):
                runs = record(jobs, self.sites, find_chromium(self.settings))
        except PlaywrightError as error:
            warn(f"The browser failed: {error.message.splitlines()[0]}. Run `hansel doctor`.")
            return None
        return self.folder.save(name, runs, self.sites)

    def _samples(self) -> bytes:
        warn("With no browser the agents cannot browse, so the demo has only a few runs that were recorded earlier.")
        return self.folder.load("samples") or self.folder.save("samples", load_samples(self.sites), self.sites)

    def _submit(self, client: Client, log: bytes, *, wait_for_replays: bool) -> dict[str, Run]:
        with stderr.status("Auditing the runs"):
            runs = submit(client, log)
        if not self.stack.why_no_replay:
            with stderr.status("Replaying their evidence"):
                for replay in ensure_replays(client, runs.values()):
                    if wait_for_replays:
                        client.wait_for_replay(replay.id)
        return runs

    def _print_tour(self, runs: Mapping[str, Run]) -> None:
        url = self.stack.url
        sign_in = f"{url}/signin, with HANSEL_API_KEY" if self.settings.api_key else sign_in_link(self.stack)
        sections = {
            "Start here": {"Sign in": sign_in},
            "Then look at": {job.lesson: f"{url}/runs/{runs[job.id].id}" for job in featured_jobs() if job.id in runs},
            "The sample sites": {name.title(): self.sites.url(name) for name in ("flats", "shop", "museum", "forum")},
        }
        stdout.print(Text.assemble("\n", ("The demo is ready.", "bold green"), " Its sites and agents are made up."))
        for heading, rows in sections.items():
            stdout.print(f"\n{heading}", style="bold")
            for label, link in rows.items():
                stdout.print(f"  {label:<26}{link}", soft_wrap=True)
        stdout.print()
