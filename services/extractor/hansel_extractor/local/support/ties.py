"""Measures how firmly a page ties a mention to the labels and subjects that a claim gives its fact."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from operator import attrgetter, itemgetter

from hansel_extractor.local.claims import Claim, Fact
from hansel_extractor.local.claims.vocabulary import FRAMING
from hansel_extractor.local.support.anchors import Subject, labels_of, subjects_of, task_labels
from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.mention import Mention
from hansel_extractor.local.support.parallels import (
    are_parallel,
    follows_a_like_item,
    is_in_a_later_item,
    names_an_item_between,
)
from hansel_extractor.local.text.passage import Passage, nearest
from hansel_extractor.local.values import same_value

ELSEWHERE, DISPLACED, DISTANT, SAME_PAGE, NEAR = 0.0, 0.1, 0.3, 0.5, 0.7
"""Degrees of a subject's hold on a mention. `DISPLACED`: the same field of another item comes between them."""

_FIRST = attrgetter("first")
_BREAK = re.compile(r"[,;·•|.!?]\s|\)")
_HEADS_LINE = re.compile(r"[^a-z]*+|.{0,60}(?:[A-Z]\S*+|[:\"|,])\s?[\"']?")
_HEADING_KINDS = ("rating", "date", "time", "ordinal")
_LABEL_REACH = 10
_LONGEST_SENTENCE = 30
_MENTIONS_IN_A_PASSAGE = 4
_ITEM_REACH = 400
_FIELDS_OF_AN_ITEM = 5


@dataclass(slots=True)
class Tie:
    """How firmly one mention goes with each label and each subject, from 0 to 1, and with all of them."""

    mention: Mention
    closeness: list[float] = field(default_factory=list)
    holds: list[float] = field(default_factory=list)
    label: float = 0
    subject: float = 0
    context: list[Mention] = field(default_factory=list)
    """The label and the subject's name that a reader needs to see with it."""

    @property
    def strength(self) -> float:
        """One figure, by which to rank the mentions of a fact."""
        return (min(self.label, 1) + self.subject) / 2


class Ties:
    """The ties of one fact of one claim."""

    def __init__(self, fact: Fact, claim: Claim, case: Case, *, by_task: bool = False) -> None:
        self.fact, self._case = fact, case
        self.labels = task_labels(case) if by_task else labels_of(fact, claim, case)
        self.subjects = subjects_of(fact, claim, case)
        shares = [subject.share for subject in self.subjects]
        self._shares = [share / sum(shares) for share in shares]
        self._claimed = [other.value for other in claim.facts if other.value and other is not fact]
        self.is_bare = claim.is_bare
        self._words = set(case.task.stems) - FRAMING if claim.is_bare else {word.stem for word in claim.words}
        self._label_positions: dict[Passage, list[list[int]]] = {}

    def of(self, mention: Mention) -> Tie:
        """The tie of a mention of the fact, or of a rival to it."""
        by_label = [self._nearest_label(mention, numbers) for numbers in self._labels_in(mention.passage)]
        by_subject = [self._hold(subject, mention) for subject in self.subjects]
        labels = [(label.weight * closeness, n) for label, (closeness, n) in zip(self.labels, by_label, strict=True)]
        holds = [hold for hold, _ in by_subject]
        context = []
        if labels and max(labels)[0] >= 0.3:
            context.append(Mention.of_words(mention.passage, max(labels)[1], max(labels)[1] + 1))
        context += [name for hold, name in by_subject if name and hold >= NEAR][:1]
        subject = sum(share * hold for share, hold in zip(self._shares, holds, strict=True))
        return Tie(mention, [pair[0] for pair in by_label], holds, sum(pair[0] for pair in labels), subject, context)

    def likeliest(self, mentions: list[Mention]) -> list[Mention]:
        """In each passage, the few of `mentions` that stand nearest to a label or a subject, in order."""
        chosen: list[Mention] = []
        for passage, group in groupby(mentions, key=attrgetter("passage")):
            found = list(group)
            if len(found) > _MENTIONS_IN_A_PASSAGE:
                marks = [*self._labels_in(passage)]
                marks += [[name.first for name in subject.mentions.get(passage, ())] for subject in self.subjects]
                found.sort(key=partial(_remoteness, marks=[numbers for numbers in marks if numbers]))
            chosen += sorted(found[:_MENTIONS_IN_A_PASSAGE], key=_FIRST)
        return chosen

    @property
    def word_count(self) -> int:
        """How many different words the claim has besides its facts."""
        return len(self._words)

    def is_by_a_task_word(self, mention: Mention) -> bool:
        """Whether the word right before `mention` is one of the task's, as the heading of its row may be."""
        before = mention.passage.stems[max(0, mention.first - 1) : mention.first]
        is_in_row = mention.passage.line_at(mention.start, 3)[0] < mention.start
        return is_in_row and any(word in self._case.task.stems and word not in FRAMING for word in before)

    def words_around(self, mention: Mention) -> int:
        """How many of those words stand about as near to `mention` as the claim is long."""
        reach = 15 if self.is_bare else min(2 * len(self._words), _LONGEST_SENTENCE)
        return len(
            self._words.intersection(mention.passage.stems[max(0, mention.first - reach) : mention.after + reach])
        )

    def contenders(self, passage: Passage, own: Tie | None) -> Iterator[Mention]:
        """The unclaimed values of the fact's kind by a label or after a subject, unless `own` has that one firmly."""
        labels = [
            number
            for n, numbers in enumerate(self._labels_in(passage))
            if own is None or (own.closeness[n] < 0.8 and self.labels[n].weight >= 0.5)
            for number in numbers
        ]
        names = [
            name.after
            for n, subject in enumerate(self.subjects)
            if own is None or own.holds[n] <= DISTANT
            for name in subject.mentions.get(passage, ())
        ]
        peers = self._peers(passage) if labels or names else []
        chosen: set[int] = set()
        for number in labels if peers else ():
            at = bisect_left(peers, number, key=_FIRST)
            chosen.update(n for n in (at - 1, at) if 0 <= n < len(peers) and _gap(peers[n], number) <= 3)
        for number in names if peers else ():
            at = bisect_left(peers, number, key=_FIRST)
            chosen.update(range(max(0, at - 1), min(at + _FIELDS_OF_AN_ITEM, len(peers))))
        return (peers[n] for n in sorted(chosen) if not self._is_claimed(peers[n]))

    def _peers(self, passage: Passage) -> list[Mention]:
        return self._case.peers(self.fact.value, passage) if self.fact.value else []

    def _is_claimed(self, peer: Mention) -> bool:
        return any(peer.value and same_value(value, peer.value) for value in self._claimed)

    def _between(self, mention: Mention, low: int, high: int) -> list[Mention]:
        """The peers between two words that say something other than `mention` does."""
        peers = self._peers(mention.passage)
        within = peers[bisect_left(peers, low, key=_FIRST) : bisect_left(peers, high, key=_FIRST)]
        return [peer for peer in within if peer.value and mention.value and peer.value.amount != mention.value.amount]

    def _is_followed_by_peer(self, name: Mention) -> bool:
        peers = self._peers(name.passage)
        at = bisect_left(peers, name.after, key=_FIRST)
        return at < len(peers) and peers[at].first == name.after

    def _has_peer_in_its_row(self, name: Mention) -> bool:
        peers = self._peers(name.passage)
        at = bisect_left(peers, name.after, key=_FIRST)
        return self._is_followed_by_peer(name) and not name.passage.lines_between(name.end, peers[at].start)

    def _labels_in(self, passage: Passage) -> list[list[int]]:
        if passage not in self._label_positions:
            self._label_positions[passage] = [
                sorted(number for word in label.spellings for number in passage.positions.get(word, ()))
                for label in self.labels
            ]
        return self._label_positions[passage]

    def _nearest_label(self, mention: Mention, numbers: list[int]) -> tuple[float, int]:
        if not numbers:
            return 0, 0
        before, after = bisect_left(numbers, mention.first), bisect_left(numbers, mention.after)
        nearest = numbers[max(0, before - 1) : before] + numbers[after : after + 1]
        return max(((self._closeness(mention, number), number) for number in nearest), default=(0, 0))

    def _closeness(self, mention: Mention, number: int) -> float:
        """How surely the word at `number` is the label of `mention`."""
        gap = _gap(mention, number)
        if gap > _LABEL_REACH:
            return 0
        passage, follows = mention.passage, number >= mention.after
        start, end = passage.word_spans[number]
        between = passage.plain[mention.end : start] if follows else passage.plain[end : mention.start]
        closeness = 0.6 ** len(_BREAK.findall(between)) / (1 + gap / 5)
        closeness *= 0.35 ** len(self._between(mention, *sorted((number, mention.first))))
        if follows and ":" in passage.plain[end : passage.line_at(end, 12)[1]]:
            return closeness * 0.2  # it labels what comes next
        if lines := between.count("\n"):
            on_own_line = between.partition("\n")[0] if follows else between.rpartition("\n")[2]
            is_count = mention.value is not None and mention.value.kind == "number"
            closeness *= 0.8 ** (lines - 1) * (0.9 if is_count or not follows else 0.45)
            closeness *= 0.5 if any(map(str.isalpha, on_own_line)) else 1
        return closeness

    def _hold(self, subject: Subject, mention: Mention) -> tuple[float, Mention | None]:
        """How surely `mention` belongs to `subject`, and the place where the subject is named."""
        names = subject.mentions.get(mention.passage)
        if not names:
            is_on_page = not subject.addresses.isdisjoint(self._case.witness.addresses[mention.passage])
            return (SAME_PAGE if is_on_page else ELSEWHERE), None
        at = bisect_left(names, mention.first + 1, key=_FIRST)
        holds = [(self._hold_from(subject, name, mention), name) for name in names[max(0, at - 1) : at + 1]]
        return max(holds, key=itemgetter(0))

    def _hold_from(self, subject: Subject, name: Mention, mention: Mention) -> float:
        follows = mention.first >= name.first
        low, high = (name, mention) if follows else (mention, name)
        gap = max(0, high.first - low.after)
        if gap > _ITEM_REACH:
            return DISTANT
        if (
            follows
            and name.value is None
            and subject.titles.isdisjoint(self._case.witness.addresses[name.passage])
            and is_in_a_later_item(name, mention)
        ):
            return DISPLACED
        between = self._between(mention, low.after, high.first)
        if self.fact.value and mention.value and same_value(self.fact.value, mention.value):
            between = [peer for peer in between if not self._is_claimed(peer)]  # the claim may list them in a row
        if between and follows and name.value is None and follows_a_like_item(name, between[0], mention):
            return DISPLACED
        if blocker := next((peer for peer in between if are_parallel(peer, mention)), None):
            return DISPLACED if name.value or names_an_item_between(blocker, mention) else SAME_PAGE
        if follows or not mention.passage.lines_between(low.end, high.start):
            return 0.55 + 0.45 / (1 + gap / 40)
        if name.value is None:
            is_heading = subject.precedes and _heads_its_line(name)
        else:
            is_heading = name.value.kind in _HEADING_KINDS and gap == 0 and self._is_followed_by_peer(name)
        if is_heading and (not _may_lead(mention) or self._has_peer_in_its_row(name)):
            return DISTANT  # what stands above an item's name is usually the previous item's
        return 0.45 + 0.45 / (1 + gap / 20)


def _remoteness(mention: Mention, marks: list[list[int]]) -> float:
    return -sum(1 / (3 + abs(nearest(numbers, mention.first) - mention.first)) for numbers in marks)


def _heads_its_line(name: Mention) -> bool:
    start = name.passage.line_at(name.start, 60)[0]
    return _HEADS_LINE.fullmatch(name.passage.plain, start, name.start) is not None


def _may_lead(mention: Mention) -> bool:
    """Whether lists often put such a thing above an item's name, as they do with a bare date, a rank or an id."""
    if mention.value is None:
        return not mention.passage.plain[mention.start].isdigit()  # a street or a telephone number follows its item
    if mention.value.kind in ("time", "ordinal") or 0 < mention.value.step < 1e-3:
        return True
    before = mention.passage.stems[mention.first - 1] if mention.first else ""
    is_labelled = mention.passage.folded.endswith(("ed ", "ed\n", "ed on ", ": ", ":\n"), 0, mention.start) and before
    return mention.value.kind in ("date", "age") and not is_labelled


def _gap(mention: Mention, number: int) -> int:
    return number - mention.after if number >= mention.after else mention.first - number - 1
