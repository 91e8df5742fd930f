"""A quote among the logged words around it, and what may have become of it."""

from dataclasses import dataclass
from functools import cached_property

from hansel.contracts.snapshot import Drift
from hansel_replayer.check.words import Run, Words

CONTEXT = 8
"""How many words on either side of a quote help to tell its place."""


@dataclass(frozen=True)
class Passage:
    """Words `first` up to `last` of a logged page."""

    page: Words
    first: int
    last: int

    @cached_property
    def keys(self) -> list[str]:
        return self.page.keys[self.first : self.last]

    @cached_property
    def naming(self) -> frozenset[int]:
        """The places in `keys` of the words that say what it is about, as against its values."""
        return frozenset(
            i for i, key in enumerate(self.keys) if key.isalnum() and not self.page.is_number(self.first + i)
        )

    @property
    def has_value(self) -> bool:
        return len(self.naming) < len(self.keys)

    def agreement(self, today: Words, run: Run) -> int:
        """How many words on either side of `run` are those that stood around the passage. Those before count double."""
        start, end = run
        before = _common_start(
            self.page.keys[max(self.first - CONTEXT, 0) : self.first][::-1],
            today.keys[max(start - CONTEXT, 0) : start][::-1],
        )
        after = _common_start(self.page.keys[self.last : self.last + CONTEXT], today.keys[end : end + CONTEXT])
        return 2 * before + after

    def elsewhere(self, keys: list[str]) -> list["Passage"]:
        """The other places where the logged page has `keys`."""
        return [Passage(self.page, *run) for run in self.page.find(keys) if not self.first <= run[0] < self.last]


@dataclass(frozen=True)
class Placing:
    """What became of a passage, and the run of today's words that shows it."""

    drift: Drift
    run: Run = (0, 0)
    share: float = 1.0
    """How much of what identifies the passage was found."""


def _common_start(first: list[str], second: list[str]) -> int:
    differences = (i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))
