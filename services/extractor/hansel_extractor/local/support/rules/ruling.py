"""What was decided about one fact."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from hansel.contracts.report import ClaimStatus
from hansel_extractor.local.claims import Fact
from hansel_extractor.local.support.tying.ties import Tie


@dataclass(slots=True)
class Ruling:
    """A fact's status, and the mentions that show it or, if it is contradicted, show otherwise."""

    fact: Fact
    status: ClaimStatus
    ties: Sequence[Tie] = ()
    note: str = ""
    """A sentence that says why, where the status alone does not."""
    inputs: Sequence["Ruling"] = ()
    """The values behind a derived fact that the answer does not itself state."""
    operands: frozenset[float] = frozenset()
    """The amounts that its working uses, none of which may then be worked out from it."""
    may_be_chance: bool = False
    """Whether it rests on a common figure with no label, so that a working would explain it better."""
    holds_by: Mapping[Fact, float] = field(default_factory=dict)
    """For a value, the firmest hold on it of each name that the answer puts before it."""
    is_final: bool = False
    """Whether the answer's own working is wrong, so that no other may excuse it."""

    @property
    def holds(self) -> bool:
        """Whether the pages bear the fact out."""
        return self.status in ("supported", "derived")


def shown_input(tie: Tie) -> Ruling:
    """A value on a page that a working uses."""
    return Ruling(Fact("value", tie.mention.text, 0, 0, tie.mention.value), "supported", [tie])
