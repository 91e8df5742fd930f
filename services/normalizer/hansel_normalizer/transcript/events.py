"""What a container yields, whatever its dialect."""

from dataclasses import dataclass, field

from hansel.contracts.trajectory import Target
from hansel_normalizer.loose import Object


@dataclass(frozen=True)
class Prompt:
    """A message to the agent: its task, or an observation sent in the user's name."""

    text: str
    screenshot: str | None = None


@dataclass(frozen=True)
class Said:
    """The agent's own words."""

    text: str
    private: bool = False
    """A thought, which cannot be the answer."""


@dataclass(frozen=True)
class Call:
    """A use of a tool."""

    name: str
    arguments: Object = field(default_factory=dict)
    id: str | None = None
    target: Target | None = None
    """The element, where the log describes it better than the arguments do."""


@dataclass(frozen=True)
class Result:
    """A tool's reply. Without an id, it answers the earliest call of the last turn that has no reply."""

    text: str = ""
    call_id: str | None = None
    screenshot: str | None = None
    url: str | None = None
    """Where the browser was after the call."""
    failed: bool = False
    by_model: bool = False
    """Whether the tool is known to have asked a model for it."""


Event = Prompt | Said | Call | Result

CODE_TOOL = "python_interpreter"
"""The name given to code that an agent wrote as its action."""


def answer_call(answer: str) -> Call:
    return Call("final_answer", {"answer": answer})
