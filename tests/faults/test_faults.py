"""The short version of `python -m benchmarks.faults`: real processes and SIGKILL, with shorter time-outs."""

import pytest

from benchmarks.faults import scenarios
from benchmarks.faults.drill import Drill
from benchmarks.harness.runs import generated_run
from benchmarks.harness.slow_site import SlowSite
from tests.fixtures.stack import running_stack

SIZE = scenarios.Size(runs_a_second=15, runs_around=3, outage_seconds=0.3, burst=100, huge_steps=600)
QUICK = {"HANSEL_LEASE_SECONDS": 3, "HANSEL_SWEEP_SECONDS": 2, "HANSEL_RETRY_SECONDS": 0.01}


def drill_on(stack):
    return Drill(stack, made_from=[generated_run(seed, steps=2, items=5) for seed in range(5)], patience=90)


def assert_all_audited(drill):
    tally = drill.settle()
    assert tally.audited == tally.accepted > 0


@pytest.fixture(scope="module")
def site():
    with SlowSite() as running:
        yield running


@pytest.fixture(scope="module")
def own_stack(request, site):
    with running_stack(request, own_servers=True, HANSEL_REPLAY_ALLOW=site.address, **QUICK) as stack:
        yield stack


@pytest.fixture
def drill(own_stack):
    own_stack.wait_until_ready()
    return drill_on(own_stack)


@pytest.mark.parametrize("name", ["api", "normalizer", "extractor", "nats", "postgres"])
def test_a_killed_process_loses_no_run(drill, name):
    others = {other: pid for other, pid in drill.stack.pids().items() if other != name}

    scenarios.kill(drill, SIZE, name)

    assert_all_audited(drill)
    assert others.items() <= drill.stack.pids().items()


@pytest.mark.parametrize("victim", ["browser", "replayer"])
def test_a_kill_during_a_replay_costs_one_attempt(drill, site, victim):
    scenarios.kill_during_replay(drill, SIZE, site, victim)
    assert_all_audited(drill)


def test_nats_is_rebuilt_after_its_store_is_wiped(drill):
    scenarios.wipe_nats_with_a_backlog(drill, SIZE)
    assert_all_audited(drill)


def test_what_cannot_succeed_fails_visibly_and_alone(drill):
    scenarios.send_what_cannot_succeed(drill, SIZE)

    tally = drill.settle()
    assert (tally.failed, tally.unaccounted) == (2, 0)


def test_a_burst_is_worked_off(drill):
    scenarios.burst(drill, SIZE)
    assert_all_audited(drill)


def test_a_huge_run_does_not_hold_up_the_others(drill):
    scenarios.overtake_a_huge_run(drill, SIZE)
    assert_all_audited(drill)


def test_a_model_that_hangs_or_limits_loses_no_run(start_stack, model_server):
    limits = {"HANSEL_LLM_TIMEOUT_SECONDS": 1, "HANSEL_LLM_RATE_LIMIT_WAIT_SECONDS": 0}
    drill = drill_on(start_stack(copies={"replayer": 0}, **model_server.env, **limits))

    for trouble in ("hang", "429"):
        scenarios.trouble_the_model(drill, SIZE, model_server, trouble)
        assert_all_audited(drill)


def test_a_cluster_goes_on_without_one_node(start_stack):
    drill = drill_on(start_stack(own_servers=True, nats_nodes=3, copies={"replayer": 0}, **QUICK))

    scenarios.lose_nodes(drill, SIZE, ["nats-2"])

    assert_all_audited(drill)
