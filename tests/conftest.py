"""Loads every module in `fixtures/` as a plugin, seeds the property tests, and shares the tests among workers."""

import gc
from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = [f"tests.fixtures.{path.stem}" for path in sorted(Path(__file__).parent.glob("fixtures/*.py"))]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

gc.set_threshold(50_000)  # As the `hansel` command does.

_LONGEST = (
    "demo",
    "tests/faults/",
    "tests/api/test_descriptions.py",
    "tests/hansel/local/test_up.py",
    "tests/api/web/",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file stays on one worker, as do all that use the demo. The longest go first, so that none ends alone."""
    with_demo = {item.path for item in items if "demo" in item.fixturenames}
    groups = {item: "demo" if item.path in with_demo else item.nodeid.partition("::")[0] for item in items}
    for item, group in groups.items():
        item.add_marker(pytest.mark.xdist_group(group))
    items.sort(key=lambda item: [not groups[item].startswith(start) for start in _LONGEST])


@pytest.fixture(scope="session")
def shared():
    """The folder of real runs and logs beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "evidence-bench").is_dir():
        pytest.skip("the real runs in ../shared are absent")
    return folder
