"""One timed operation of a trace, reduced to what tells the story of a run."""

from dataclasses import dataclass, field
from datetime import datetime

from hansel.contracts.trajectory import Agent
from hansel_normalizer.transcript.events import Call, Event, Result


@dataclass
class Span:
    trace: str
    id: str | None = None
    parent: str | None = None
    start: datetime | None = None
    agent: Agent = field(default_factory=Agent)
    is_model: bool = False
    given: list[Event] = field(default_factory=list)
    """What a model was sent; on another span, the messages that it was given."""
    made: list[Event] = field(default_factory=list)
    """What a model replied; on another span, the messages that it returned."""
    call: Call | None = None
    """The call, on the span of a tool."""
    result: Result | None = None
    task: str | None = None
    """The input of an agent or a chain, where it is plain text."""
    answer: str | None = None
    """Its output, likewise."""

    @property
    def weight(self) -> int:
        """How much it says. Of two copies of a span, the fuller one counts."""
        return len(self.given) + len(self.made) + sum(map(bool, (self.call, self.result, self.task, self.answer)))
