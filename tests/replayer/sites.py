"""Short ways to write a run and replay it."""

import pytest

from benchmarks.replay_cases.running import report_quoting
from hansel.contracts.trajectory import Action, Step, Target, Trajectory

uses_shared_browser = pytest.mark.asyncio(loop_scope="session")


def act(kind, name=None, value=None, **target):
    return Action(type=kind, value=value, target=Target(name=name, **target) if name or target else None)


def run_of(url, *actions, quotes=("The answer is here",), then=None):
    """A run that does `actions` at `url` and then sees `quotes`, there or at `then`; and its report."""
    steps = [Step(url=url, actions=[action]) for action in actions]
    trajectory = Trajectory(steps=[*steps, Step(url=then or url, text="\n".join(quotes))])
    return trajectory, report_quoting(trajectory, list(quotes))


async def replay(replayer, url, *actions, **seen):
    (capture,) = await replayer.replay(*run_of(url, *actions, **seen))
    return capture
