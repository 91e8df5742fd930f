"""The local engine for every run, and the model for those that it doubts."""

from hansel.contracts.report import EngineInfo, Report
from hansel.contracts.trajectory import Trajectory
from hansel.errors import BadInputError
from hansel_extractor.llm.engine import ModelEngine, version_with
from hansel_extractor.local.engine import LocalEngine
from hansel_extractor.verifier import has_page_text, verify


class CascadeEngine:
    def __init__(self, local: LocalEngine, model: ModelEngine, doubtful_risk: float) -> None:
        self._local = local
        self._model = model
        self._doubtful_risk = doubtful_risk

    def examine(self, trajectory: Trajectory) -> Report:
        report = local = verify(self._local.examine(trajectory), trajectory)
        # Without an answer or page text, a model has nothing to check either.
        if self._is_doubtful(local) and local.verdict != "no_answer" and has_page_text(trajectory):
            report = self._second_opinion(trajectory, local)
        engine = EngineInfo(name="cascade", version=version_with(local), model=report.engine.model)
        return report.model_copy(update={"engine": engine})

    def _is_doubtful(self, report: Report) -> bool:
        has_unmet_condition = any(finding.kind != "second_hand" for finding in report.findings)
        return report.verdict != "supported" or has_unmet_condition or report.risk >= self._doubtful_risk

    def _second_opinion(self, trajectory: Trajectory, local: Report) -> Report:
        try:
            report = self._model.reexamine(trajectory, local)
            note = f"The model was asked because the local engine had doubts ({local.verdict}, risk {local.risk:.2f})."
        except BadInputError as error:
            # Asking again would not help, and the local report is better than none.
            report, note = local, f"This is the local engine's report, because {error}"
        return report.model_copy(update={"notes": [*report.notes, note]})
