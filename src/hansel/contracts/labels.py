"""A judgement of one run, as reviews export it and `hansel eval` reads it."""

from hansel.contracts.base import Contract
from hansel.contracts.report import Verdict
from hansel.contracts.trajectory import Trajectory


class Label(Contract):
    """What a report on one run should say. A field that is null is not scored."""

    id: str
    """The `id` of the run that it judges."""
    verdict: Verdict | None = None
    """The right verdict."""
    evidence_pages: list[int] | None = None
    """The indexes of the right evidence pages."""
    accepted: bool | None = None
    """Whether the answer was accepted as right, which is more than being supported."""
    correct_answer: str | None = None
    """The right answer, where the agent's was wrong."""
    note: str | None = None
    """A remark on the run."""
    trajectory: Trajectory | None = None
    """The run itself, so that a file of labels can be scored without the logs."""
