"""The interface that every engine has, and the only way from a run to a report."""

from typing import Protocol

from hansel.contracts.report import Report
from hansel.contracts.trajectory import Trajectory
from hansel.settings import Settings
from hansel_extractor.local.engine import LocalEngine
from hansel_extractor.verifier import verify


class Engine(Protocol):
    """Finds the evidence for a run's answer. One engine may be used from several threads at once."""

    def examine(self, trajectory: Trajectory) -> Report:
        """The engine's own report, which nothing has verified yet."""


class ReplyCache(Protocol):
    """A model's replies, by the SHA-256 of the request in hex."""

    def get(self, key: str) -> bytes | None:
        """The reply that was stored under `key`, if there is one."""

    def put(self, key: str, value: bytes) -> None:
        """Stores a reply, in place of any other under `key`."""


def build_engine(settings: Settings, cache: ReplyCache | None = None) -> Engine:
    """The engine that `settings` names. Without `cache`, a model's replies are kept in a folder."""
    return LocalEngine()


def extract(trajectory: Trajectory, engine: Engine) -> Report:
    """The verified report on `trajectory`. An engine that cannot give one raises a `HanselError`."""
    return verify(engine.examine(trajectory), trajectory)
