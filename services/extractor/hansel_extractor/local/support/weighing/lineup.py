"""Lines up a fact's own mentions beside the rivals that stand nearest to its cues."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hansel_extractor.local.claims.vocabulary import ORDINARY
from hansel_extractor.local.support.search.mention import Mention
from hansel_extractor.local.support.tying.ties import Ties
from hansel_extractor.local.support.weighing.network import Inputs
from hansel_extractor.local.support.weighing.peers import Peers
from hansel_extractor.local.support.weighing.pool import Pool
from hansel_extractor.local.support.weighing.sheet import Spans
from hansel_extractor.local.support.weighing.signals import Floats, Signals
from hansel_extractor.local.support.weighing.traits import Traits
from hansel_extractor.local.text.spelling import abbreviates
from hansel_extractor.local.text.words import STOP_STEMS, stems
from hansel_extractor.local.values import likeness

MOST_OWN = 3
MOST_RIVALS = 5

_MOST_CUE_PLACES = 100
_AROUND_A_CUE = np.arange(-2, 5)
"""The peers that are looked at, counted from the first after a cue. An item's fields mostly follow its name."""


class Entrant(NamedTuple):
    mention: Mention
    heat: float


class Lineup:
    """The mentions that the network compares. `own` is empty if the pages have nothing to judge the fact by."""

    def __init__(self, ties: Ties, pool: Pool) -> None:
        self._ties, self._fact, self._case, self._pool = ties, ties.fact, pool.case, pool
        self.own: list[Entrant] = []
        self.rivals: list[Entrant] = []
        mentions = self._first_hand()
        self._cues = pool.cues.of(ties.fact, ties.claim) if mentions else []
        if self._cues:
            self._signals = Signals(self._cues, pool.sheet)
            hottest = _hottest(self._signals.heat(pool.sheet.spans(mentions)), MOST_OWN - 1)
            self.own = [Entrant(mentions[number], heat) for number, heat in hottest]
            self._peers = self._peers_of(self.own[0].mention)
            self._take_rivals()

    @property
    def lead(self) -> float:
        """The fact's share of the heat between it and its hottest rival."""
        ours, theirs = (max((each.heat for each in side), default=0) for side in (self.own, self.rivals))
        return ours / (ours + theirs + 0.01)

    @property
    def mentions(self) -> list[Mention]:
        """One for each row of the inputs."""
        return [entrant.mention for entrant in (*self.own, *self.rivals)]

    def inputs(self) -> Inputs:
        mentions, traits = self.mentions, Traits(self._ties, self._case, self._pool.sheet)
        heats = [entrant.heat + 0.01 for entrant in (*self.own, *self.rivals)]
        measures = self._signals.measure(self._pool.sheet.spans(mentions), self._unclaimed_peers())
        is_own = np.arange(len(mentions)) < len(self.own)
        return Inputs(
            pairs=np.array(list(measures.values()), np.float32).transpose(1, 2, 0),
            places=_table([traits.place(m) | {"heat": h / max(heats)} for m, h in zip(mentions, heats, strict=True)]),
            resemblance=_table([traits.resemblance(mention, mentions[: len(self.own)]) for mention in mentions]),
            cues=_table([cue.traits for cue in self._cues]),
            fact=_table([traits.fact()])[0],
            is_own=is_own,
            is_rival=~is_own,
            is_cue=np.ones(len(self._cues), bool),
        )

    def _first_hand(self) -> list[Mention]:
        """The fact's mentions, less an extract's where its page has the fact too: the extract may have misplaced it."""
        mentions, pages = self._case.mentions(self._fact), self._pool.sheet.page_of
        in_text = {pages.get(mention.passage) for mention in mentions if mention.passage.source == "text"}
        return [
            mention
            for mention in mentions
            if mention.passage in pages
            and not (mention.passage.source == "extracted" and pages[mention.passage] in in_text)
        ]

    def _unclaimed_peers(self) -> Spans:
        """A value that the claim lists too does not come between its fact and a cue."""
        claimed = [cue.spans[0] for cue in self._cues if cue.is_a_sibling and cue.fact and cue.fact.value]
        spans = self._peers.spans
        return spans[:, ~np.isin(spans[0], np.concatenate(claimed))] if claimed else spans

    def _peers_of(self, own: Mention) -> Peers:
        """A bare figure is the kind of value that the page shows it as, unless that is the year of a date."""
        claimed, shown = self._fact.value, own.value
        has_a_noun = self._ties.claim.word_after(self._fact) is not None
        is_bare = claimed and shown and claimed.kind == "number" and shown.kind != "date" and not has_a_noun
        return self._pool.peers.of(replace(self._fact, value=shown) if is_bare else self._fact)

    def _take_rivals(self) -> None:
        fact, spans = self._fact, self._peers.spans
        near = spans[0].searchsorted(self._signals.rarest_places(_MOST_CUE_PLACES))[:, None] + _AROUND_A_CUE
        near = np.flatnonzero(np.bincount(near[(near >= 0) & (near < spans.shape[1])]))
        has_an_extract = any(each.mention.passage.source == "extracted" for each in self.own)
        wanted = set(stems(fact.text)) - STOP_STEMS
        for number, heat in _hottest(self._signals.heat(spans[:, near]), 6 * MOST_RIVALS):
            mention = self._peers.mention(int(near[number]))
            if mention.passage.source == "extracted" and not has_an_extract:
                continue  # like is set against like
            if fact.value and mention.value:
                if not likeness(fact.value, mention.value) and self._ties.may_rival(mention):
                    self.rivals.append(Entrant(mention, heat))
            elif not wanted <= (words := set(mention.words_within(0)) - STOP_STEMS) and not words <= ORDINARY:
                self._take_name(Entrant(mention, heat), is_a_part=words < wanted)
            if len(self.rivals) == MOST_RIVALS:
                return

    def _take_name(self, entrant: Entrant, *, is_a_part: bool) -> None:
        """A page may call the claimed thing by less, as by a surname. Any other name is a rival."""
        is_a_code = len(entrant.mention.text) <= 3 and " " in self._fact.text  # a table's "PF" is no person
        if is_a_code or self._case.witness.is_echo(entrant.mention):
            return
        if not (is_a_part or abbreviates(entrant.mention.text.lower(), self._fact.text.lower())):
            self.rivals.append(entrant)
        elif len(self.own) < MOST_OWN:
            self.own.append(entrant._replace(mention=replace(entrant.mention, likeness="partial")))


def _hottest(heat: Floats, most: int) -> list[tuple[int, float]]:
    """Steps often log the same stretch of a page again, and its copies are equally hot. Only the first is kept."""
    first_at = dict(zip(heat.round(5).tolist()[::-1], reversed(range(len(heat))), strict=True))
    return [(first_at[level], level) for level in sorted(first_at, reverse=True)[:most]]


def _table(rows: Sequence[dict[str, float]]) -> Floats:
    return np.array([list(row.values()) for row in rows], np.float32)
