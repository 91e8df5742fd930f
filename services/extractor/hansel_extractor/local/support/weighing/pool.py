"""The part of a run that one answer's facts are weighed on."""

from collections import Counter

from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.weighing.cues import CueFinder
from hansel_extractor.local.support.weighing.peers import PeerFinder
from hansel_extractor.local.support.weighing.sheet import Sheet
from hansel_extractor.local.text.passage import Passage

_MOST_PASSAGES = 60
_MOST_CHARACTERS = 1_000_000


class Pool:
    """What the lineups of one answer are drawn from."""

    def __init__(self, case: Case, passages: list[Passage]) -> None:
        self.case, self.sheet = case, Sheet(passages, case.witness)
        self.cues, self.peers = CueFinder(case, self.sheet), PeerFinder(case, self.sheet)


def pool_of(case: Case) -> Pool | None:
    """The passages with most of the answer's facts. A bare answer's rival may be on any, so those fill up the rest."""
    facts = [fact for claim in case.claims for fact in claim.facts if not fact.casual and fact.kind != "url"]
    shown = Counter(passage for fact in facts for passage in {mention.passage for mention in case.mentions(fact)})
    is_bare = not any(claim.words for claim in case.claims)
    candidates = [each for each in case.witness.passages if (is_bare or each in shown) and each.stems]
    chosen, room = set[Passage](), _MOST_CHARACTERS
    for passage in sorted(candidates, key=lambda passage: (shown[passage], passage.steps[-1]), reverse=True):
        if len(chosen) < _MOST_PASSAGES and len(passage.plain) <= room:
            chosen.add(passage)
            room -= len(passage.plain)
    return Pool(case, [passage for passage in candidates if passage in chosen]) if chosen else None
