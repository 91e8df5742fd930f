"""Decides whether a page gives another value in the place of the claimed one."""

from dataclasses import replace

from hansel_extractor.local.support.parallels import are_parallel
from hansel_extractor.local.support.ties import DISTANT, ELSEWHERE, NEAR, SAME_PAGE, Tie, Ties
from hansel_extractor.local.support.witness import Witness

_FIRM = 0.6
_POOLED_WITHIN = 25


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
        if len(group) > 1:
            tie = replace(
                tie,
                closeness=[max(column) for column in zip(*(other.closeness for other in group), strict=True)],
                holds=[max(column) for column in zip(*(other.holds for other in group), strict=True)],
                subject=max(other.subject for other in group),
            )
        result.append(tie)
    return result


def beats(rival: Tie, own: Tie, ties: Ties, witness: Witness) -> bool:
    """Whether the page says `rival` of the claim's subject and label, and `own` of something else."""
    if (rival.mention.passage.source, own.mention.passage.source) == ("extracted", "text"):
        return False
    return _is_better_tied(rival, own, ties, witness) and not _is_in_the_same_words(own, rival, ties)


def _is_in_the_same_words(own: Tie, rival: Tie, ties: Ties) -> bool:
    """Whether the page has `own` amid much the same words as the claim, and `rival` amid fewer of them."""
    shared = ties.words_around(own.mention)
    return shared >= max(3, ties.word_count / 2) and shared > ties.words_around(rival.mention) + (ties.word_count > 8)


def _is_better_tied(rival: Tie, own: Tie, ties: Ties, witness: Witness) -> bool:
    label_for, label_against = _label_lead(rival, own, ties, _FIRM), _label_lead(own, rival, ties, 0.3)
    subject_for, subject_against = _subject_lead(rival, own, ties), _subject_lead(own, rival, ties)
    if label_for >= 0.35 and label_against + subject_against <= label_for / 2:
        same_page = not witness.addresses[rival.mention.passage].isdisjoint(witness.addresses[own.mention.passage])
        return same_page or rival.subject >= SAME_PAGE
    if not subject_for or _is_singled_out(own, ties):
        return False
    if own.subject == ELSEWHERE and rival.subject >= NEAR and subject_for >= 0.5 and label_against < 0.25:
        return is_plain_answer(rival, ties)
    is_outweighed = subject_for >= 0.3 and label_against + subject_against <= subject_for / 3
    return (is_outweighed or _is_disowned(rival, own, ties, label_against)) and are_parallel(rival.mention, own.mention)


def overrules_extract(rival: Tie, own: Tie, ties: Ties, witness: Witness) -> bool:
    """Whether the text of a page plainly gives `rival`, where only a model's extract of that page gives `own`."""
    return (
        (rival.mention.passage.source, own.mention.passage.source) == ("text", "extracted")
        and not witness.addresses[rival.mention.passage].isdisjoint(witness.addresses[own.mention.passage])
        and is_plain_answer(rival, ties)
        and rival.label >= own.label - 0.15
    )


def is_plain_answer(rival: Tie, ties: Ties) -> bool:
    """Whether `rival` is tied so well that it is worth showing as what the page says instead."""
    is_labelled = any(
        label.weight >= _FIRM and closeness >= _FIRM
        for label, closeness in zip(ties.labels, rival.closeness, strict=True)
    )
    value = rival.mention.value
    if value and value.kind == "number":
        return is_labelled and (rival.subject >= SAME_PAGE or not ties.subjects)
    return rival.subject >= 0.8 or (is_labelled and (rival.subject >= SAME_PAGE or not ties.subjects))


def _label_lead(one: Tie, other: Tie, ties: Ties, least: float) -> float:
    """By how much `one` is closer than `other` to the labels that firmly go with it."""
    return sum(
        label.weight * (near - far)
        for label, near, far in zip(ties.labels, one.closeness, other.closeness, strict=True)
        if near > far and near >= least and label.weight >= min(0.5, least + 0.1)
    )


def _subject_lead(one: Tie, other: Tie, ties: Ties) -> float:
    """By how much the subjects that hold `one` fail to hold `other`."""
    return sum(
        subject.share * (firm - weak)
        for subject, firm, weak in zip(ties.subjects, one.holds, other.holds, strict=True)
        if firm >= _FIRM and weak <= DISTANT and subject.weight >= 0.35
    )


def _is_singled_out(own: Tie, ties: Ties) -> bool:
    """Whether what the claim puts right before its value stands right before it on the page too."""
    pairs = zip(ties.subjects, own.holds, strict=True)
    return any(
        subject.precedes and subject.weight >= 0.95 and hold >= 0.98 and subject.share >= 0.4 for subject, hold in pairs
    )


def _is_disowned(rival: Tie, own: Tie, ties: Ties, label_against: float) -> bool:
    """Whether the one item that the claim names has `rival`, however well its other values go with `own`."""
    names = [
        (subject, theirs, ours)
        for subject, theirs, ours in zip(ties.subjects, rival.holds, own.holds, strict=True)
        if subject.fact.value is None and subject.weight >= 0.5
    ]
    return (
        label_against < 0.25
        and any(subject.precedes and theirs >= NEAR and ours <= DISTANT for subject, theirs, ours in names)
        and not any(ours >= theirs + 0.25 for _, theirs, ours in names)
    )
