"""The paper's method: a language model reads the run and names the evidence."""

from hansel.contracts.report import EngineInfo, Report
from hansel.contracts.trajectory import Trajectory
from hansel_extractor.llm.model import LanguageModel
from hansel_extractor.llm.prompt import write_prompt
from hansel_extractor.llm.reporting import report_from
from hansel_extractor.local.engine import LocalEngine

VERSION = "1"


def version_with(local: Report) -> str:
    """The local engine shapes the prompt and checks the reply, so its version is part of this engine's."""
    return f"{VERSION}+local.{local.engine.version}"


class ModelEngine:
    def __init__(self, local: LocalEngine, model: LanguageModel, max_input_tokens: int) -> None:
        self._local = local
        self._model = model
        self._max_input_tokens = max_input_tokens

    def examine(self, trajectory: Trajectory) -> Report:
        return self.reexamine(trajectory, self._local.examine(trajectory))

    def reexamine(self, trajectory: Trajectory, local: Report) -> Report:
        """The model's report on a run that the local engine has examined."""
        engine = EngineInfo(name="llm", version=version_with(local))
        if not (trajectory.answer or "").strip() or not trajectory.steps:
            note = "The model was not asked, because the run has no answer or no steps."
            return local.model_copy(update={"engine": engine, "notes": [*local.notes, note]})
        prompt = write_prompt(trajectory, local, self._max_input_tokens)
        reply, usage = self._model.ask(prompt.document)
        report = report_from(reply, trajectory, local)
        notes = report.notes
        if not prompt.is_complete:
            notes = [f"The run was condensed to about {self._max_input_tokens:,} tokens for the model.", *notes]
        engine = engine.model_copy(update={"model": self._model.name})
        return report.model_copy(update={"engine": engine, "usage": usage, "notes": notes})
