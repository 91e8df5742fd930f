"""Runs the fitted network on one fact, and says what its doubt is enough for."""

import json
import re
from functools import cache, cached_property
from importlib.resources import files
from math import log, sqrt
from typing import NamedTuple

import numpy as np

from hansel_extractor.local.claims import Claim, Fact
from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.search.mention import Mention
from hansel_extractor.local.support.tying.anchors import forms_a_range
from hansel_extractor.local.support.tying.holds import DISPLACED, DISTANT, NEAR
from hansel_extractor.local.support.tying.parallels import are_in_one_series
from hansel_extractor.local.support.tying.qualifiers import is_another_sort_of_price
from hansel_extractor.local.support.tying.ties import Tie, Ties
from hansel_extractor.local.support.weighing.lineup import Lineup
from hansel_extractor.local.support.weighing.network import forward
from hansel_extractor.local.support.weighing.pool import Pool, pool_of
from hansel_extractor.local.support.weighing.signals import Floats
from hansel_extractor.local.text.words import stems

WEIGHTS = files(__package__) / "weights.json"

_BY_ABSENCE = re.compile(r"\b(?:which|who)\b[^.?]{0,120}?(?:\bnot|n't|\bnever) ")
"""A task such as "which of them has not…", whose words stand by every name but the answer."""
_OPERATOR = re.compile(r" [+−×÷=≈] ")
_MOST_COPIES = 5
_LONG_STRETCH = 8
# Log-odds, set where a step further would cost one false alarm for fewer than two catches.
_AGAINST = {"value": 0.0, "code": 0.25, "name": 0.75, "title": 2.0}
_OVERDRAWN = -2.5
_OPEN = -2.5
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


_CLEAR = Weighing(is_against=False, is_open=False, is_for=True)
_NO_OPINION = Weighing(is_against=False, is_open=True, is_for=False)


class Scales:
    """Weighs the facts of one answer."""

    def __init__(self, case: Case) -> None:
        self._case = case
        self._is_by_absence = _BY_ABSENCE.search(case.task.folded) is not None
        facts = max(1, sum(len(claim.new_facts) for claim in case.claims))
        # Each fact of a long answer is a chance of a false alarm, and is less likely to be the one that is wrong.
        self._allowance = log(facts) / 2
        # For the same reason, the lead over its rivals at which a fact is not worth the network's time falls.
        self._clear_lead = 0.47 + 0.15 / sqrt(facts)

    def weigh(self, ties: Ties) -> Weighing:
        """Weighs a fact's mentions against the others of its sort."""
        fact = ties.fact
        if fact.given or not self._case.mentions(fact) or (self._is_by_absence and fact.value is None):
            return _NO_OPINION
        if _is_copied(ties.claim, self._case.mentions(fact)) or _sums_up(fact, ties.claim, self._case):
            return _CLEAR
        if _is_the_setting(fact, ties.claim, self._case):
            return _CLEAR
        lineup = Lineup(ties, self._pool) if self._pool else None
        if not (lineup and lineup.own):
            return _NO_OPINION
        is_overdrawn = _is_overdrawn(fact, ties.claim, self._case)
        if lineup.lead > self._clear_lead and not is_overdrawn:
            return _CLEAR
        outputs = forward(np, weights(), lineup.inputs())
        doubt, strongest = float(outputs.doubt) - self._allowance, int(outputs.challenges.argmax())
        rival = lineup.mentions[strongest] if outputs.challenges[strongest] > outputs.chance else None
        enough = _OVERDRAWN if is_overdrawn else _AGAINST["title" if fact.is_a_title else fact.kind]
        is_against = doubt > enough and not (rival and _is_a_stray(rival, lineup, ties))
        is_against = is_against and not _is_about_it_unsaid(lineup.own[0].mention, ties, self._case)
        return Weighing(is_against, doubt > _OPEN or _ends_a_range(ties), doubt < _FOR, rival)

    @cached_property
    def _pool(self) -> Pool | None:
        return pool_of(self._case)


def _is_copied(claim: Claim, mentions: list[Mention]) -> bool:
    """Whether the statement is a line or a long stretch of a page. A labelled field may be any item's."""
    if len(claim.words) < 2 or ":" in claim.statement.text:
        return False
    wanted = stems(claim.statement.text)
    for passage in dict.fromkeys(mention.passage for mention in mentions):
        for first in passage.find_stems(wanted)[:_MOST_COPIES]:
            start, end = passage.line_at(passage.word_spans[first][0])
            is_a_line = (passage.word_at(start), passage.word_at(end)) == (first, first + len(wanted))
            if is_a_line or len(wanted) >= _LONG_STRETCH:
                return True
    return False


def _sums_up(fact: Fact, claim: Claim, case: Case) -> bool:
    """Whether the statement only repeats a value from one beside it, where that is weighed with its subject."""
    is_all_of_it = len(claim.facts) == 1 and not claim.statement.listed
    if (value := fact.value) is None or not (is_all_of_it or " = " in claim.statement.text):
        return False
    others = [*case.facts_beside(claim), *(other for other in claim.facts if other.end < fact.start)]
    stated = (other.value for other in others if other.value)
    return any(each.amount == value.amount and value.kind in (each.kind, "number") for each in stated)


def _is_overdrawn(fact: Fact, claim: Claim, case: Case) -> bool:
    """Whether the statement gives a value to two things, and no text has it twice."""
    is_repeated = fact.value and any(other is not fact and other.text == fact.text for other in claim.new_facts)
    if not is_repeated or _OPERATOR.search(claim.statement.text):
        return False
    return all(len(found) == 1 for found in case.whereabouts(fact)[0].values())


def _is_the_setting(name: Fact, claim: Claim, case: Case) -> bool:
    """Whether it names the site or subject of a page that has the rest of the claim, and so need not stand by it."""
    pages = case.pages_about(name) if name.kind == "name" else set()
    others = [other for other in claim.new_facts if other is not name] if pages else []
    return bool(others) and all(pages & case.whereabouts(other)[1] for other in others)


def _is_about_it_unsaid(own: Mention, ties: Ties, case: Case) -> bool:
    """Whether a search for the claim's subject gave a text that never names it, so that nearness can tell nothing."""
    subjects = (name for name in ties.claim.names if name is not ties.fact and not name.casual)
    return any(case.is_about_it_unnamed(name, own.passage) for name in subjects)


def _ends_a_range(ties: Ties) -> bool:
    """The start of a span of time vouches for any end after it, in whatever row. The rules can tell the rows apart."""
    return any(subject.precedes and forms_a_range(ties.claim, ties.fact, subject.fact) for subject in ties.subjects)


def _is_a_stray(rival: Mention, lineup: Lineup, ties: Ties) -> bool:
    """Whether a rival value lacks the claimed one's label, is a side price, or is on another page for another item."""
    theirs, ours = ties.of(rival), [ties.of(entrant.mention) for entrant in lineup.own]
    lacks_the_label = max(tie.label for tie in ours) >= 0.6 > 4 * theirs.label
    is_elsewhere = all(tie.mention.passage is not rival.passage for tie in ours) and 0 < theirs.subject <= DISPLACED
    is_a_side_price = all(is_another_sort_of_price(rival, tie.mention) for tie in ours)
    is_a_fellow = any(are_in_one_series(rival, tie.mention) for tie in ours)
    is_a_stray_value = rival.value is not None and (lacks_the_label or is_elsewhere or is_a_side_price or is_a_fellow)
    return is_a_stray_value or _ends_the_item_above(theirs, ours, ties)


def _ends_the_item_above(theirs: Tie, ours: list[Tie], ties: Ties) -> bool:
    """Whether the rival is near the item's name only by standing just above it, and the claimed fact follows it."""
    return (ties.fact.value is not None or ties.fact.kind == "code") and any(
        subject.fact.value is None
        and subject.weight >= 0.5
        and theirs.holds[number] == DISTANT
        and any(tie.holds[number] >= NEAR and tie.mention.passage is theirs.mention.passage for tie in ours)
        and any(0 <= name.first - theirs.mention.after <= 12 for name in subject.mentions[theirs.mention.passage])
        for number, subject in enumerate(ties.subjects)
    )


@cache
def weights() -> dict[str, Floats]:
    return {name: np.array(values, np.float32) for name, values in json.loads(WEIGHTS.read_text()).items()}
