"""Runs the fitted network on one fact, and says what its doubt is enough for."""

import json
import re
from functools import cache
from importlib.resources import files
from math import log
from typing import NamedTuple

import numpy as np

from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.search.mention import Mention
from hansel_extractor.local.support.tying.ties import Ties
from hansel_extractor.local.support.weighing.lineup import Lineup
from hansel_extractor.local.support.weighing.network import forward
from hansel_extractor.local.support.weighing.signals import Floats
from hansel_extractor.local.text.words import stems

WEIGHTS = files(__package__) / "weights.json"

_BY_ABSENCE = re.compile(r"\b(?:which|who)\b[^.?]{0,120}?(?:\bnot|n't|\bnever) ")
"""A task such as "which of them has not…", whose words stand by every name but the answer."""
_CLEAR_LEAD = 0.56
"""A fact that stands this much nearer to its cues than any rival is not worth the network's time."""
# Log-odds, set where a step further would cost one false alarm for fewer than two catches.
_AGAINST = {"value": 0.25, "code": 0.25, "name": 0.75, "quote": 2.0}
_OPEN = -2.0
_FOR = -1.0


class Weighing(NamedTuple):
    """How far the pages' wording and layout speak against a fact that they do have."""

    is_against: bool
    """Whether the doubt is enough by itself."""
    is_open: bool
    """Whether it is enough if a rule finds fault too."""
    is_for: bool
    """Whether the fact stands so well that even a common figure is no coincidence."""
    rival: Mention | None = None
    """What the pages have in its place, if that is the reason for doubt."""


NO_OPINION = Weighing(is_against=False, is_open=True, is_for=False)


def weigh(ties: Ties, case: Case) -> Weighing:
    """Weighs the fact's mentions against the others of its sort."""
    if ties.fact.value is None and _BY_ABSENCE.search(case.task.folded):
        return NO_OPINION
    lineup = Lineup(ties, case)
    if not lineup.own:
        return NO_OPINION
    if lineup.lead > _CLEAR_LEAD or _is_copied(lineup, ties):
        return Weighing(is_against=False, is_open=False, is_for=True)
    outputs = forward(np, weights(), lineup.inputs())
    # Each fact of a long answer is a chance of a false alarm, and is less likely to be the one that is wrong.
    doubt = float(outputs.doubt) - log(max(1, case.fact_count)) / 2
    strongest = int(outputs.challenges.argmax())
    rival = lineup.mentions[strongest] if outputs.challenges[strongest] > outputs.chance else None
    is_against = doubt > _AGAINST[ties.fact.kind] and not (rival and _keeps_its_label(lineup, rival, ties))
    return Weighing(is_against, doubt > _OPEN, doubt < _FOR, rival)


def _is_copied(lineup: Lineup, ties: Ties) -> bool:
    """Whether the whole statement is a line of a page, as an ingredient is. A labelled field may be any item's."""
    text = ties.claim.statement.text
    if len(ties.claim.words) < 2 or ":" in text:
        return False
    lines = (own.passage.plain[slice(*own.passage.line_at(own.start))] for own, _ in lineup.own)
    return stems(text) in map(stems, lines)


def _keeps_its_label(lineup: Lineup, rival: Mention, ties: Ties) -> bool:
    """Whether a value stands by its label and the rival does not. Another item's value would have the label too."""
    ours = max(ties.of(entrant.mention).label for entrant in lineup.own)
    return rival.value is not None and ours >= 0.6 > 4 * ties.of(rival).label


@cache
def weights() -> dict[str, Floats]:
    return {name: np.array(values, np.float32) for name, values in json.loads(WEIGHTS.read_text()).items()}
