"""What checking an answer gives: each claim's status, and every good place to see each of its facts."""

from dataclasses import dataclass

from hansel.contracts.report import ClaimStatus, SnippetSource
from hansel_extractor.local.claims.claim import FactKind


@dataclass(frozen=True, slots=True)
class Place:
    """Where one step shows a fact. Offsets are into that step's field, and no span holds markup."""

    step: int
    source: SnippetSource
    start: int
    end: int
    strength: float
    """From 0 to 1: how firmly the words around it tie the fact to the claim."""
    context: tuple[tuple[int, int], ...] = ()
    """Further spans of the same field, such as the label or the item's name, which markup or distance keeps apart."""


@dataclass(frozen=True, slots=True)
class CheckedFact:
    """One name, value or phrase of a claim, or one input to its working."""

    text: str
    status: ClaimStatus
    places: tuple[Place, ...] = ()
    """Strongest first. For a contradicted fact, they show the other value."""
    given: bool = False
    """Whether the task already states it, so that it says what the claim is about and is no news."""
    kind: FactKind = "words"


@dataclass(frozen=True, slots=True)
class CheckedClaim:
    """One statement of the answer, checked against the pages."""

    text: str
    status: ClaimStatus
    explanation: str
    key: bool
    """Whether the verdict depends on it."""
    start: int | None
    end: int | None
    facts: tuple[CheckedFact, ...] = ()

    @property
    def second_hand(self) -> bool:
        """Whether one of its facts is only in what a model wrote about a page."""
        return any(
            fact.places and not fact.given and all(place.source == "extracted" for place in fact.places)
            for fact in self.facts
        )
