"""Measures how a page ties a mention to a claim's label and subject, and finds the rival that it ties better."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from operator import attrgetter

from hansel_extractor.local.support.anchors import Subject
from hansel_extractor.local.support.mention import Mention
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.text.words import STOP_WORDS

_FIRST = attrgetter("first")
_BREAK = re.compile(r"[,;·•|.!?]\s|\)")
_LABEL_REACH = 10
_ITEM_REACH = 400
_SAME_PAGE = 0.5


@dataclass(slots=True)
class Tie:
    """How firmly a mention goes with what the claim says around its fact."""

    mention: Mention
    label: float
    subject: float
    """From 0 to 1."""
    context: list[Mention]
    """The label and the subject that it was tied to."""

    @property
    def strength(self) -> float:
        return (min(self.label, 1.5) / 1.5 + self.subject) / 2


class Ties:
    """The ties of one fact. `peers` gives the things of its kind in a passage, in order."""

    def __init__(
        self,
        labels: dict[tuple[str, ...], float],
        subjects: list[Subject],
        peers: Callable[[Passage], list[Mention]],
        pages_of: Callable[[Passage], set[str | int]],
    ) -> None:
        self._labels, self._subjects, self._peers, self._pages_of = labels, subjects, peers, pages_of
        self._ties: dict[Mention, Tie] = {}
        self._label_positions: dict[Passage, list[tuple[float, list[int]]]] = {}

    def of(self, mention: Mention) -> Tie:
        if mention not in self._ties:
            label, label_mention = self._label(mention)
            holds = [(subject.weight, *self._hold(subject, mention)) for subject in self._subjects]
            total = sum(subject.weight for subject in self._subjects)
            subject = sum(weight * hold for weight, hold, _ in holds) / total if total else 0
            named = max(
                ((w * h, m) for w, h, m in holds if m and h > _SAME_PAGE), key=lambda p: p[0], default=(0, None)
            )
            self._ties[mention] = Tie(mention, label, subject, [m for m in (label_mention, named[1]) if m])
        return self._ties[mention]

    def contenders(self, passage: Passage) -> Iterator[Mention]:
        """The peers that stand by a label or follow a subject."""
        marks = [number for _, numbers in self._labels_in(passage) for number in numbers]
        follows = [m.after for subject in self._subjects for m in subject.mentions.get(passage, ())]
        is_on_page = any(subject.pages & self._pages_of(passage) for subject in self._subjects)
        if not (marks or follows or is_on_page):
            return
        peers = self._peers(passage)
        chosen: set[int] = set()
        for number in marks:
            at = bisect_left(peers, number, key=_FIRST)
            chosen.update(n for n in (at - 1, at) if 0 <= n < len(peers) and _gap(peers[n], number) <= 4)
        for number in follows:
            at = bisect_left(peers, number, key=_FIRST)
            chosen.update(range(max(0, at - 1), min(at + 5, len(peers))))
        yield from (peers[n] for n in sorted(chosen))

    def _labels_in(self, passage: Passage) -> list[tuple[float, list[int]]]:
        if passage not in self._label_positions:
            found = [
                (weight, sorted(number for word in spellings for number in passage.positions.get(word, ())))
                for spellings, weight in self._labels.items()
            ]
            self._label_positions[passage] = [pair for pair in found if pair[1]]
        return self._label_positions[passage]

    def _label(self, mention: Mention) -> tuple[float, Mention | None]:
        total, best, best_number = 0.0, 0.3, None
        for weight, numbers in self._labels_in(mention.passage):
            before, after = bisect_left(numbers, mention.first), bisect_left(numbers, mention.after)
            nearest = [n for n in (*numbers[max(0, before - 1) : before], *numbers[after : after + 1])]
            closeness, number = max(((self._closeness(mention, n), n) for n in nearest), default=(0.0, 0))
            total += weight * closeness
            if weight * closeness > best:
                best, best_number = weight * closeness, number
        return total, None if best_number is None else Mention.of_words(mention.passage, best_number, best_number + 1)

    def _closeness(self, mention: Mention, number: int) -> float:
        """How surely the word at `number` is the label of `mention`."""
        gap = _gap(mention, number)
        if gap > _LABEL_REACH:
            return 0
        passage, follows = mention.passage, number >= mention.after
        start, end = passage.word_spans[number]
        low, high = (mention.end, start) if follows else (end, mention.start)
        between = passage.plain[low:high]
        closeness = 1 / (1 + gap / 4) * 0.6 ** len(_BREAK.findall(between))
        closeness *= 0.35 ** len(self._between(mention, *sorted((number, mention.first))))
        if follows and ":" in passage.plain[end : passage.line_at(end, 12)[1]]:
            return closeness * 0.2  # it labels what comes next
        if lines := between.count("\n"):
            is_count = mention.value is not None and mention.value.kind == "number"
            closeness *= 0.8 ** (lines - 1) * (0.9 if is_count or not follows else 0.45)
        return closeness

    def _hold(self, subject: Subject, mention: Mention) -> tuple[float, Mention | None]:
        """How surely `mention` belongs to `subject`, and the place where the subject is named."""
        named = subject.mentions.get(mention.passage)
        if not named:
            return (_SAME_PAGE if subject.pages & self._pages_of(mention.passage) else 0), None
        at = bisect_left(named, mention.first + 1, key=_FIRST)
        holds = [(self._hold_from(name, mention), name) for name in named[max(0, at - 1) : at + 1]]
        return max(holds, key=lambda pair: pair[0])

    def _hold_from(self, name: Mention, mention: Mention) -> float:
        passage, follows = mention.passage, mention.first >= name.first
        low, high = (name, mention) if follows else (mention, name)
        gap = max(0, high.first - low.after)
        if gap > _ITEM_REACH:
            return 0.3
        if any(are_parallel(peer, mention) for peer in self._between(mention, low.after, high.first)):
            return 0.1
        if follows or (gap < 30 and not passage.lines_between(low.end, high.start)):
            return 0.55 + 0.45 / (1 + gap / 40)
        leads = mention.value is None or mention.value.kind in ("date", "age", "time", "ordinal")
        return 0.3 + (0.55 if leads else 0.2) / (1 + gap / 8)

    def _between(self, mention: Mention, low: int, high: int) -> list[Mention]:
        """The peers between two words that say something other than `mention` does."""
        peers = self._peers(mention.passage)
        within = peers[bisect_left(peers, low, key=_FIRST) : bisect_left(peers, high, key=_FIRST)]
        return [peer for peer in within if peer.start != mention.start and not _say_the_same(peer, mention)]


def are_parallel(one: Mention, other: Mention) -> bool:
    """Whether two mentions look like the same field of two items: alike in their surroundings, with words between."""
    if one.passage is other.passage:
        low, high = sorted((one, other), key=_FIRST)
        if not any(word.isalpha() for word in one.passage.stems[low.after : min(high.first, low.after + 60)]):
            return False
    (before, after, shape), (other_before, other_after, other_shape) = _surroundings(one), _surroundings(other)
    if (before and before == other_before) or (after and after == other_after):
        return True
    return shape == other_shape == "ends a named line"


def _surroundings(mention: Mention) -> tuple[str, str, str]:
    passage = mention.passage
    own = set(passage.stems[mention.first : mention.after])

    def neighbour(stems: list[str]) -> str:
        return next((word for word in stems if word not in own and word.isalpha() and word not in STOP_WORDS), "")

    before = neighbour(passage.stems[max(0, mention.first - 8) : mention.first][::-1])
    after = neighbour(passage.stems[mention.after : mention.after + 8])
    start, end = passage.line_at(mention.start, 120)
    is_named = passage.plain[start].isupper() and start < mention.start and end - mention.end <= 1
    return before, after, "ends a named line" if is_named and ":" not in passage.plain[start : mention.start] else ""


def _say_the_same(one: Mention, other: Mention) -> bool:
    return one.value.amount == other.value.amount if one.value and other.value else one.text == other.text


def _gap(mention: Mention, number: int) -> int:
    return number - mention.after if number >= mention.after else mention.first - number - 1
