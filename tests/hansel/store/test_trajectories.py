from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import func, select

from hansel.contracts.trajectory import Step, Trajectory
from hansel.errors import NotFoundError
from hansel.store.blobs import get_blob, put_blobs, release_blobs
from hansel.store.identity import derive_id
from hansel.store.runs import add_runs, get_run, prepare_run
from hansel.store.tables.pipeline import blobs
from hansel.store.trajectories import get_steps, get_trajectory

NOW = datetime(2026, 3, 1, tzinfo=UTC)


@pytest.fixture
async def tx(start_pipeline):
    async with (await start_pipeline(services=[])).backend.write() as transaction:
        yield transaction


def trajectory_of(steps):
    return Trajectory(id="t", steps=[Step(text=f"step {number} " * 1000) for number in range(steps)])


async def test_single_steps_are_read_from_a_run_of_many_parts(tx):
    trajectory = trajectory_of(100)
    run = prepare_run("default", trajectory, NOW)
    await add_runs(tx, [run])

    assert len(run.trajectory.parts) > 2
    assert await get_trajectory(tx, "default", run.id) == trajectory
    assert await get_steps(tx, "default", run.id, [-1, 0, 57, 99, 100]) == {n: trajectory.steps[n] for n in (0, 57, 99)}
    with pytest.raises(NotFoundError):
        await get_trajectory(tx, "another", run.id)


async def test_a_growing_run_is_replaced_but_never_by_an_older_upload(tx):
    early, late = (
        prepare_run("default", trajectory_of(steps), NOW + timedelta(seconds=steps), by_external_id=True)
        for steps in (1, 2)
    )

    for run in (early, late, early):
        await add_runs(tx, [run])

    assert early.id == late.id
    assert (await get_run(tx, "default", late.id)).steps == 2
    assert await tx.db.scalar(select(func.count()).select_from(blobs)) == 1


async def test_a_blob_lasts_as_long_as_its_last_owner(tx):
    first, second = derive_id(1), derive_id(2)
    [sha256] = await put_blobs(tx, "default", first, [b"shared"])
    await put_blobs(tx, "default", second, [b"shared"])

    await release_blobs(tx, "default", [first])
    assert await get_blob(tx, "default", sha256) == b"shared"
    await release_blobs(tx, "default", [second])
    with pytest.raises(NotFoundError):
        await get_blob(tx, "default", sha256)
