"""Holds the pieces of runs that are spread over many records, until their file or array ends."""

import pickle
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, Any

from hansel.errors import TooLargeError
from hansel.settings import Settings
from hansel_normalizer import limits
from hansel_normalizer.files.records import Place
from hansel_normalizer.plugin import Format


@dataclass
class Pile:
    """The pieces of one run."""

    format: Format
    place: Place
    offsets: list[int] = field(default_factory=list)
    size: int = 0


class Gatherer:
    """Runs may be interleaved and nothing marks their end, so pieces wait in a spool file and not in memory."""

    def __init__(self, spool: IO[bytes], settings: Settings) -> None:
        self._spool = spool
        self._settings = settings
        self._piles: dict[tuple[str, str], Pile] = {}
        self._unnamed: dict[tuple[str, str], None] = {}

    def __bool__(self) -> bool:
        return bool(self._piles)

    def add(self, known: Format, run: str, piece: Any, place: Place) -> None:
        if len(self._piles) >= limits.MAX_GATHERED_RUNS:
            raise TooLargeError(f"it holds more than {limits.MAX_GATHERED_RUNS:,} traces or sessions. Split it.")
        pile = self._piles.setdefault((known.name, run), Pile(known, place))
        if not run:
            self._unnamed[known.name, run] = None
        if pile.size <= self._settings.max_run_size and len(pile.offsets) <= self._most_pieces():
            pile.offsets.append(self._spool.seek(0, 2))
            pile.size += self._spool.write(pickle.dumps(piece))

    def drain(self, *, only_unnamed: bool = False) -> Iterator[Pile]:
        """Gives up the piles, in the order of their first pieces. Those with no run id end where their array ends."""
        keys = list(self._unnamed if only_unnamed else self._piles)
        self._unnamed.clear()
        return map(self._piles.pop, keys)

    def load(self, pile: Pile) -> list[Any]:
        if pile.size > self._settings.max_run_size:
            raise limits.run_too_large(self._settings.max_run_size)
        if len(pile.offsets) > self._most_pieces():
            raise limits.too_many_steps(self._settings.max_steps)
        return [self._piece_at(offset) for offset in pile.offsets]

    def _piece_at(self, offset: int) -> Any:
        self._spool.seek(offset)
        return pickle.load(self._spool)  # Only ever what `add` wrote.

    def _most_pieces(self) -> int:
        return self._settings.max_steps * limits.MAX_RECORDS_A_STEP
