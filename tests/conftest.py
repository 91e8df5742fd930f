"""Loads every module in `fixtures/` as a plugin, and seeds the property tests."""

from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = [f"tests.fixtures.{path.stem}" for path in sorted(Path(__file__).parent.glob("fixtures/*.py"))]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real runs and logs beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "evidence-bench").is_dir():
        pytest.skip("the real runs in ../shared are absent")
    return folder
