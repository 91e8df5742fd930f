"""The interface that every engine has, and the only way from a run to a report."""

from typing import Protocol

from hansel.contracts.report import Report
from hansel.contracts.trajectory import Trajectory
from hansel.settings import Settings
from hansel_extractor.llm.cache import ReplyCache
from hansel_extractor.local.engine import LocalEngine
from hansel_extractor.verifier import verify

__all__ = ["Engine", "ReplyCache", "build_engine", "extract"]


class Engine(Protocol):
    """Finds the evidence for a run's answer. One engine may be used from several threads at once."""

    def examine(self, trajectory: Trajectory) -> Report:
        """The engine's own report, which nothing has verified yet."""


def build_engine(settings: Settings, cache: ReplyCache | None = None) -> Engine:
    """The engine that `settings` names. Without `cache`, a model's replies are kept in a folder."""
    local = LocalEngine()
    if settings.engine == "local":
        return local
    # The openai client takes longer to import than the local engine takes to audit a run.
    from hansel_extractor.cascade import CascadeEngine
    from hansel_extractor.llm.wiring import build_model_engine

    model = build_model_engine(settings, local, cache)
    return model if settings.engine == "llm" else CascadeEngine(local, model, settings.cascade_risk)


def extract(trajectory: Trajectory, engine: Engine) -> Report:
    """The verified report on `trajectory`. An engine that cannot give one raises a `HanselError`."""
    return verify(engine.examine(trajectory), trajectory)
