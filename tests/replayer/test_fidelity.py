"""A sample of the benchmark's cases, which takes in each of its difficulties."""

import pytest

from benchmarks.replay_cases.running import CASES, copy_shows, record
from tests.replayer.sites import uses_shared_browser

pytestmark = uses_shared_browser

FIRSTS = {case.difficulty: case for case in reversed(CASES)}
SAMPLE = [case for number, case in enumerate(CASES) if case is FIRSTS[case.difficulty] or number % 8 == 5]


@pytest.mark.parametrize("case", SAMPLE, ids=lambda case: case.name)
async def test_the_copy_shows_what_the_agent_saw(case, site, viewer, shared_replayer):
    site.pages.update(case.pages)
    (capture,) = await shared_replayer.replay(*await record(viewer, site, case))
    assert capture.snapshot.status == case.status, capture.snapshot.reason
    assert list(capture.snapshot.snippets.values()) == list(case.snippets.values())
    assert not case.proof or await copy_shows(viewer, capture.html, case.proof)
