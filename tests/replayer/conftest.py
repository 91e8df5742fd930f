"""One replayer, one site that it may reach and one browser to look at copies with, for all the replay tests."""

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from benchmarks.replay_cases.site import Site
from hansel.settings import Settings
from hansel_replayer.replayer import Replayer


@pytest.fixture(scope="session")
def _allowed_site():
    with Site() as site:
        yield site


@pytest.fixture
def site(_allowed_site):
    """The site on the allow list, with no pages yet."""
    _allowed_site.pages.clear()
    _allowed_site.requests.clear()
    return _allowed_site


@pytest.fixture(scope="session")
def replay_settings(_allowed_site, chromium_path):
    return Settings(replay_allow=[_allowed_site.address], chromium=chromium_path, replay_host_rate=100)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def shared_replayer(replay_settings):
    async with Replayer(replay_settings) as replayer:
        yield replayer


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def viewer(chromium_path):
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=chromium_path) as browser,
    ):
        yield browser
