"""Tells when a rival value fits a claim better in some way, and worse in none."""

from hansel_extractor.local.support.tying.holds import ADJOINING, SAME_PAGE
from hansel_extractor.local.support.tying.lists import are_sibling_rows
from hansel_extractor.local.support.tying.parallels import are_parallel
from hansel_extractor.local.support.tying.ties import Tie, Ties
from hansel_extractor.local.text.words import content_words

_LABEL_SLACK = 0.25
_HOLD_SLACK = 0.1


def outclasses(rival: Tie, own: Tie, ties: Ties) -> bool:
    """Whether `own`, on the same page as `rival`, is plainly another field's value, another item's, or a stray one."""
    if rival.mention.passage.source != "text" or _has_an_edge(own, rival, ties):
        return False
    return _is_another_fields(own, rival, ties) or _is_another_items(own, rival, ties)


def _has_an_edge(own: Tie, rival: Tie, ties: Ties) -> bool:
    return any(
        ours > theirs + _LABEL_SLACK for ours, theirs in zip(own.closeness, rival.closeness, strict=True)
    ) or any(
        subject.weight >= 0.5 and (ours > theirs + _HOLD_SLACK or ours >= ADJOINING > theirs)
        for subject, ours, theirs in zip(ties.subjects, own.holds, rival.holds, strict=True)
    )


def _is_another_fields(own: Tie, rival: Tie, ties: Ties) -> bool:
    """Whether their labels are alike but for a word that the claim has: "mean depth" and "greatest depth"."""
    labels = list(zip(ties.labels, own.closeness, rival.closeness, strict=True))
    lacking = [(label.weight, theirs) for label, ours, theirs in labels if ours <= 0.1]
    if ties.claim.is_bare:
        differ = any(theirs >= 0.6 for _, theirs in lacking)
    else:
        share_one = any(min(ours, theirs) >= 0.5 for _, ours, theirs in labels)
        differ = share_one and any(weight >= 0.5 and theirs >= 0.45 for weight, theirs in lacking)
    return differ and are_parallel(rival.mention, own.mention)


def _is_another_items(own: Tie, rival: Tie, ties: Ties) -> bool:
    """Whether `rival` follows the item's name closely, and `own` stands under another name or near nothing claimed."""
    if own.mention.text.isdecimal() and len(own.mention.text) <= 3:
        return False  # most likely one cell of many in its row
    is_stray = own.label < 0.1 and max(own.holds, default=0) <= SAME_PAGE and not ties.words_around(own.mention)
    for subject, ours, theirs in zip(ties.subjects, own.holds, rival.holds, strict=True):
        if subject.fact.value or subject.weight < 0.5 or theirs < 0.85:
            continue
        adjoins = theirs >= ADJOINING > ours
        item, claimed = (set(content_words(each.text)) for each in (subject.fact, ties.claim.statement))
        if adjoins and are_sibling_rows(rival.mention, own.mention, item, claimed):
            return True
        # On a page that is all about the item, a value far from its name may still be its own.
        is_far = ours <= SAME_PAGE and not subject.titles
        if is_far and (is_stray or (adjoins and are_parallel(rival.mention, own.mention))):
            return True
    return False
