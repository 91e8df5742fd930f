"""The interface of a format. A package adds one by naming a `Format` in the entry-point group `hansel.formats`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from hansel.contracts.trajectory import Trajectory

__all__ = ["Format", "from_messages"]


@dataclass(frozen=True, kw_only=True)
class Format:
    """One kind of log. It sees parsed JSON; unpacking, limits, cleaning and masking are done around it."""

    name: str
    """A short name, which becomes each run's `source_format`."""
    description: str
    """What writes such logs."""
    shows: str
    """What its logs can show."""
    lacks: str
    """What its logs cannot show."""
    read: Callable[[Any], Iterable[Trajectory]]
    """The runs in a recognized document, or in the list of one run's pieces. It may raise `BadInputError`."""
    recognizes: Callable[[Any], bool] = lambda document: False
    """Whether a JSON value is a whole document of this format."""
    pieces: Callable[[Any], Iterable[tuple[str, Any]]] = lambda record: ()
    """For a format that spreads a run over many records: the pieces in one record, each after the id of its run."""
    members: Callable[[list[str]], list[str]] = lambda names: []
    """For a format that is a zip file: given the names in an archive, those that hold its records."""


def from_messages(messages: Iterable[Mapping[str, Any]]) -> Trajectory:
    """The run in a list of chat messages and tool calls, read with every built-in page reader."""
    from hansel_normalizer.transcript.messages import read_messages
    from hansel_normalizer.transcript.steps import follow

    return follow(read_messages([dict(message) for message in messages]))
