"""Decides whether a page gives another value in the place of the claimed one."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from hansel_extractor.local.claims.vocabulary import FRAMING
from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.tying.dominance import outclasses
from hansel_extractor.local.support.tying.holds import ADJOINING, DISPLACED, DISTANT, ELSEWHERE, NEAR, SAME_PAGE
from hansel_extractor.local.support.tying.parallels import are_in_one_series, are_parallel, share_a_row
from hansel_extractor.local.support.tying.qualifiers import is_another_sort_of_price, misfit
from hansel_extractor.local.support.tying.ties import Tie, Ties
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.values import likeness

_FIRM = 0.6
_POOLED_WITHIN = 25
_ITEM_LENGTH = 60
_MOST_RIVALS = 30


def pooled(own: list[Tie]) -> list[Tie]:
    """Each tie, credited with the best of its neighbours: an item often repeats a value, labelled only once."""
    result = []
    for number, tie in enumerate(own):
        group = [
            other
            for other in own[max(0, number - 3) : number + 4]
            if other.mention.passage is tie.mention.passage
            and abs(other.mention.first - tie.mention.first) <= _POOLED_WITHIN
        ]
        closeness = [max(column) for column in zip(*(other.closeness for other in group), strict=True)]
        holds = [max(column) for column in zip(*(other.holds for other in group), strict=True)]
        result.append(replace(tie, closeness=closeness, holds=holds, subject=max(other.subject for other in group)))
    return result


class Contest:
    """The mentions of a claimed value against the other values that pages tie to its labels and subjects."""

    def __init__(self, ties: Ties, case: Case) -> None:
        self._ties, self._task, self._witness = ties, case.task, case.witness

    @cached_property
    def rivals(self) -> list[Tie]:
        """The best-tied other values, strongest first."""
        return self._rivals_to(None, self._passages)

    def hold(self, own: list[Tie]) -> tuple[list[Tie], Tie | None]:
        """The ties of `own` that no rival beats; and the winning rival, if none does or only an extract's does."""
        best = next((tie for tie in own if tie.mention.passage.source != "extracted"), None)
        if best and not any(self._beats(rival, best) for rival in self._rivals_to(best, self._passages)):
            return self.concede(own)
        winners = [next((rival for rival in self.rivals if self._beats(rival, tie)), None) for tie in own]
        standing = [tie for tie, winner in zip(own, winners, strict=True) if winner is None]
        return (standing, self._overruling(standing)) if standing else ([], winners[0])

    def concede(self, own: list[Tie]) -> tuple[list[Tie], Tie | None]:
        """The same for a value that is not in doubt, and so can only lose by being an extract's alone."""
        if best := next((tie for tie in own if tie.mention.passage.source != "extracted"), None):
            return [tie for tie in own if tie.subject >= min(best.subject, SAME_PAGE)], None
        return own, self._overruling(own)

    def _overruling(self, own: list[Tie]) -> Tie | None:
        addresses = self._witness.addresses
        pages = set.intersection(*(addresses[tie.mention.passage] for tie in own))
        texts = (passage for passage in self._passages if passage.source == "text" and pages & addresses[passage])
        rivals = self._rivals_to(None, texts) if all(tie.mention.passage.source == "extracted" for tie in own) else []
        return next((rival for rival in rivals if all(self._overrules_extract(rival, tie) for tie in own)), None)

    def plain_answer(self) -> Tie | None:
        """The rival that is tied so well that it is worth showing as what the page says."""
        return next((tie for tie in self.rivals if self._is_plain_answer(tie) and self._is_of_like_size(tie)), None)

    @cached_property
    def _passages(self) -> list[Passage]:
        return self._ties.best_passages(self._witness.passages)

    def _rivals_to(self, own: Tie | None, passages: Iterable[Passage]) -> list[Tie]:
        claimed = self._ties.fact.value
        contenders = (m for passage in passages for m in self._ties.contenders(passage, own))
        found = [self._ties.of(m) for m in contenders if claimed and m.value and not likeness(claimed, m.value)]
        best = sorted(found, key=lambda tie: -tie.strength)[:_MOST_RIVALS]
        return [tie for tie in best if not misfit(self._ties.fact, self._ties.claim, self._task.folded, tie.mention)]

    def _beats(self, rival: Tie, own: Tie) -> bool:
        """Whether the page says `rival` of the claim's subject and label, and `own` of something else."""
        is_hearsay = (rival.mention.passage.source, own.mention.passage.source) == ("extracted", "text")
        if is_hearsay and (own.label >= 0.3 or not self._is_in_page_text(rival)):
            return False
        if self._is_verbatim(own) or self._is_a_side_price(rival, own) or are_in_one_series(rival.mention, own.mention):
            return False
        if self._share_a_page(rival, own) and outclasses(rival, own, self._ties):
            return True
        label_against = self._label_lead(own, rival, least=0.3)
        against = label_against + self._subject_lead(own, rival)
        label_for = self._label_lead(rival, own, least=_FIRM)
        if label_for >= 0.35 and against <= label_for / 2:
            is_as_close = rival.subject >= min(own.subject - 0.15, 0.55)
            wins = (
                is_as_close
                and not share_a_row(rival.mention, own.mention)
                and not self._is_an_entry(own, rival)
                and (self._share_a_page(rival, own) or rival.subject >= SAME_PAGE)
            )
        else:
            wins = not is_hearsay and label_against < 0.25 and self._wins_by_subject(rival, own, against)
        return wins and not self._has_the_claims_words(own, rival)

    def _is_a_side_price(self, rival: Tie, own: Tie) -> bool:
        return is_another_sort_of_price(rival.mention, own.mention) and not self._is_of_like_size(rival, times=2)

    def _wins_by_subject(self, rival: Tie, own: Tie, against: float) -> bool:
        lead = self._subject_lead(rival, own)
        is_asked_for = self._follows_a_task_word(own) and not self._follows_a_task_word(rival)
        if not lead or is_asked_for or self._is_singled_out(own, rival) or self._is_kept_by_a_name(rival, own):
            return False
        if self._outweighs_a_guessed_name(own, rival):
            return False
        if own.subject == ELSEWHERE and rival.subject >= NEAR and lead >= 0.5:
            return self._is_plain_answer(rival)
        is_outweighed = lead >= 0.3 and against <= lead / 3
        displaced = [subject for subject, hold in zip(self._ties.subjects, own.holds, strict=True) if hold == DISPLACED]
        is_another_items = sum(1 if subject.fact.value else 2 for subject in displaced) >= 2 or are_parallel(
            rival.mention, own.mention
        )
        return is_another_items and (is_outweighed or self._is_disowned(rival, own))

    def _overrules_extract(self, rival: Tie, own: Tie) -> bool:
        """Whether the text of a page plainly gives `rival`, where only a model's extract of that page gives `own`."""
        return self._is_plain_answer(rival) and rival.label >= own.label - 0.4

    def _is_plain_answer(self, rival: Tie) -> bool:
        pairs = zip(self._ties.labels, rival.closeness, strict=True)
        is_labelled = any(min(label.weight, closeness) >= _FIRM for label, closeness in pairs)
        is_count = rival.mention.value is not None and rival.mention.value.kind == "number"
        return (is_labelled and (rival.subject >= SAME_PAGE or not self._ties.subjects)) or (
            rival.subject >= 0.8 and not is_count
        )

    def _label_lead(self, one: Tie, other: Tie, *, least: float) -> float:
        """By how much `one` is closer than `other` to the labels that go with it at least this firmly."""
        return sum(
            label.weight * (near - far)
            for label, near, far in zip(self._ties.labels, one.closeness, other.closeness, strict=True)
            if near > far and near >= least and label.weight >= min(0.5, least + 0.1)
        )

    def _subject_lead(self, one: Tie, other: Tie) -> float:
        """By how much the subjects that hold `one` fail to hold `other`."""
        return sum(
            subject.share * (firm - weak)
            for subject, firm, weak in zip(self._ties.subjects, one.holds, other.holds, strict=True)
            if firm >= _FIRM and weak <= DISTANT and subject.weight >= 0.35
        )

    def _is_verbatim(self, own: Tie) -> bool:
        """Whether the name or number that comes right after the value in the claim does so on the page too."""
        return any(
            not subject.precedes
            and subject.weight == 1
            and subject.fact.start - self._ties.fact.end <= 1
            and any(name.first == own.mention.after for name in subject.mentions.get(own.mention.passage, ())[:50])
            for subject in self._ties.subjects
        )

    def _is_an_entry(self, own: Tie, rival: Tie) -> bool:
        """Whether `own` directly follows the claim's item, and `rival` only has the label, in some other place."""
        ours, theirs = own.mention, rival.mention
        is_apart = ours.passage is not theirs.passage or abs(ours.first - theirs.first) > _ITEM_LENGTH
        return is_apart and any(
            subject.fact.value is None and subject.weight >= 0.7 and not subject.titles and firm >= ADJOINING > weak
            for subject, firm, weak in zip(self._ties.subjects, own.holds, rival.holds, strict=True)
        )

    def _is_singled_out(self, own: Tie, rival: Tie) -> bool:
        """Whether what the claim puts right before its value stands right before `own`, and not `rival`."""
        return any(
            subject.precedes and subject.weight >= 0.95 and subject.share >= 0.6 and ours >= 0.98 > theirs
            for subject, theirs, ours in zip(self._ties.subjects, rival.holds, own.holds, strict=True)
        )

    def _outweighs_a_guessed_name(self, own: Tie, rival: Tie) -> bool:
        """Whether two other claimed values go with `own`, and with `rival` only a name inherited or half matched."""
        claim, values = self._ties.claim, 0
        for subject, ours, theirs in zip(self._ties.subjects, own.holds, rival.holds, strict=True):
            if subject.fact.value:
                values += ours >= max(0.8, theirs + 0.2)
            elif claim.parent or subject.fact in claim.facts:
                names = subject.mentions.get(rival.mention.passage, ())
                if theirs > ours and any(name.likeness == "same" for name in names):
                    return False
        return values >= 2

    def _is_kept_by_a_name(self, rival: Tie, own: Tie) -> bool:
        """Whether a name that leads up to the value in the claim holds `own` more firmly than `rival`."""
        return any(
            subject.precedes and subject.fact.value is None and subject.weight >= 0.9 and ours >= max(0.9, theirs + 0.1)
            for subject, theirs, ours in zip(self._ties.subjects, rival.holds, own.holds, strict=True)
        )

    def _is_disowned(self, rival: Tie, own: Tie) -> bool:
        """Whether the item that the claim names has `rival`, however well the claim's other values go with `own`."""
        holds = list(zip(self._ties.subjects, rival.holds, own.holds, strict=True))
        names = [
            (subject.precedes, theirs, ours)
            for subject, theirs, ours in holds
            if subject.fact.value is None and subject.weight >= 0.5
        ]
        heads = [(True, theirs, ours) for subject, theirs, ours in holds if subject.precedes and subject.weight == 1]
        if any(ours >= theirs + 0.25 for _, theirs, ours in [*names, *heads]):
            return False
        return any(precedes and theirs >= NEAR and ours <= DISTANT for precedes, theirs, ours in names)

    def _has_the_claims_words(self, own: Tie, rival: Tie) -> bool:
        """Whether the page has `own` amid much the same words as the claim, and `rival` amid fewer of them."""
        shared, total = self._ties.words_around(own.mention), len(self._ties.words)
        return shared >= max(3, total / 2) and 0.75 * shared > self._ties.words_around(rival.mention)

    def _follows_a_task_word(self, tie: Tie) -> bool:
        """Whether the word before it in its line is one of the task's, as the heading of its row may be."""
        mention = tie.mention
        before = mention.passage.stems[max(0, mention.first - 1) : mention.first]
        is_in_row = mention.passage.line_at(mention.start, 3)[0] < mention.start
        return is_in_row and any(word in self._task.stems and word not in FRAMING for word in before)

    def _is_of_like_size(self, rival: Tie, times: int = 10) -> bool:
        claimed, shown = self._ties.fact.value, rival.mention.value
        low, high = sorted(abs(value.amount) if value else 0 for value in (claimed, shown))
        return high <= times * (low + 1)

    def _is_in_page_text(self, tie: Tie) -> bool:
        value = tie.mention.value
        near = self._witness.values_near(value) if value else []
        return any(m.passage.source == "text" and value and m.value and likeness(value, m.value) for m in near)

    def _share_a_page(self, one: Tie, other: Tie) -> bool:
        addresses = self._witness.addresses
        return not addresses[one.mention.passage].isdisjoint(addresses[other.mention.passage])
