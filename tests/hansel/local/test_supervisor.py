import signal

import psutil
import pytest

from hansel.errors import MisconfiguredError
from hansel.local import child as child_module
from hansel.local.child import Child, end_leftovers
from hansel.local.supervisor import Supervisor
from tests.fixtures.stack import eventually, is_gone

WAIT = "echo ready; while :; do sleep 0.05; done"


@pytest.fixture
def shell(tmp_path):
    def make(name, script=WAIT, **options):
        log = tmp_path / f"{name}.log"
        return Child(name, ["sh", "-c", script], log, lambda: "ready" in log.read_text(), **options)

    return make


def test_a_dead_child_is_restarted_without_its_old_descendants(shell):
    said = []
    child = shell("worker", "sleep 600 & echo ready; wait")
    with Supervisor(said.append) as supervisor:
        supervisor.start([child])
        first = child.pid
        (descendant,) = psutil.Process(first).children()
        child.send(signal.SIGKILL)
        second = eventually(lambda: child.pid != first and child.pid)
        eventually(lambda: is_gone(descendant))
    assert not psutil.pid_exists(second)
    assert said[0].startswith("worker was ended by signal 9; restarting it")


def test_a_child_that_keeps_dying_is_given_longer_and_longer(shell):
    said = []
    child = shell("worker", 'test -e "$FLAG" && exit 3; touch "$FLAG"; ' + WAIT)
    child.env = {"FLAG": str(child.log.with_name("flag"))}
    with Supervisor(said.append) as supervisor:
        supervisor.start([child])
        child.kill()
        eventually(lambda: any("exited with code 3; restarting it in 2 s" in line for line in said))
    assert len(said) == 5


def test_a_child_that_dies_while_starting_is_an_error_and_stops_the_others(shell):
    steady = shell("steady")
    with (
        pytest.raises(MisconfiguredError, match=r"(?s)broken exited with code 2.*no such setting"),
        Supervisor() as boss,
    ):
        boss.start([steady, shell("broken", "echo no such setting >&2; exit 2")])
    assert steady.pid is None


def test_children_stop_in_reverse_order_and_a_stubborn_one_is_killed(shell, tmp_path):
    order = tmp_path / "order"
    polite = [shell(name, f"trap 'echo {name} >> {order}; exit' TERM; {WAIT}") for name in ("first", "second")]
    stubborn = shell("stubborn", f"trap '' TERM; {WAIT}", stop_seconds=0.1)
    with Supervisor() as supervisor:
        supervisor.start([*polite, stubborn])
        pid = stubborn.pid
    assert order.read_text().split() == ["second", "first"]
    assert not psutil.pid_exists(pid)


def test_a_held_child_stays_down_while_others_are_restarted(shell):
    held, other = shell("held"), shell("other")
    with Supervisor() as supervisor:
        supervisor.start([held, other])
        with supervisor.held("held"):
            held.kill()
            other.kill()
            eventually(lambda: other.pid)
            assert held.pid is None
        eventually(lambda: held.pid)


def test_leftovers_are_ended_but_not_a_process_that_took_over_an_id(shell, tmp_path):
    leftover, bystander = shell("leftover"), shell("bystander")
    leftover.start()
    bystander.start()
    (tmp_path / "bystander.pid").write_text(f"{bystander.pid}\n1.0\n")
    end_leftovers(tmp_path)
    assert leftover.process.wait(60) == -signal.SIGKILL
    assert bystander.pid
    bystander.reap()


def test_a_long_log_is_set_aside(shell, monkeypatch):
    monkeypatch.setattr(child_module, "_LOG_LIMIT", 3)
    child = shell("worker")
    with Supervisor() as supervisor:
        supervisor.start([child])
        eventually(lambda: child.log.read_text() == "")
    assert child.log.with_name("worker.log.1").read_text() == "ready\n"
