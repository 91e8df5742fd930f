"""Tells whether the pages ever show a name together with the things that a claim joins it to."""

import re
from operator import attrgetter

from hansel_extractor.local.claims import Claim, Fact
from hansel_extractor.local.claims.vocabulary import ORDINARY
from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.rules.ruling import Ruling
from hansel_extractor.local.support.search.mention import Mention, count_before
from hansel_extractor.local.support.tying.holds import DISTANT
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.text.words import FIGURE, content_words

_LIST_GAP = re.compile(r"[\s*'\"“”,/&]*+(?:and|or)?[\s*'\"“”]*+(?:the )?")
_NEW_CLAUSE = re.compile(r"\b(?:and|or|than|versus|vs|compared|unlike|followed)\b")
_CLAUSE = 50
_SAME_ITEM_WITHIN = 300


def missed_company(fact: Fact, claim: Claim, case: Case) -> Fact | None:
    """A fact that the claim joins to this name, if the pages have the name with no such fact."""
    companions = [other for other in _joined_to(fact, claim) if case.whereabouts(other)[0]]
    news = [other for other in companions if not other.given]
    company = news if len(news) >= 2 else companions
    if not company or not any(passage.source == "text" for passage in case.whereabouts(fact)[0]):
        return None
    if any(_are_together(fact, other, case) for other in company):
        return None
    return company[0] if set.intersection(*(case.whereabouts(other)[1] for other in company)) else None


def unheld_value(name: Fact, values: list[Ruling], case: Case) -> Fact | None:
    """A value that the answer gives this name, if it gives several, and they all stand apart from it."""
    held = [ruling for ruling in values if name in ruling.holds_by and len(ruling.fact.text) > 2]
    if len(held) < 2 or len(name.text) < 5 or not _heads_an_item(name, case):
        return None
    pages_about_it = case.pages_about(name)

    def is_apart(ruling: Ruling) -> bool:
        passages = [tie.mention.passage for tie in ruling.ties]
        return ruling.holds_by[name] <= DISTANT and not any(
            pages_about_it & case.witness.addresses[p] or case.witness.searched_for(name.text, p) for p in passages
        )

    are_apart = all(is_apart(ruling) and not _is_named_in_short(name, ruling.fact, case) for ruling in held)
    return held[0].fact if are_apart else None


def _heads_an_item(name: Fact, case: Case) -> bool:
    """Whether a page has the name at the start of a line, as it has an item's and not that of a part or a place."""
    mentions = (
        each for passage, found in case.whereabouts(name)[0].items() if passage.source == "text" for each in found
    )
    is_a_name = name.kind != "code" or "/" in name.text
    return is_a_name and any(each.passage.line_at(each.start, 5)[0] > each.start - 5 for each in mentions)


def _joined_to(fact: Fact, claim: Claim) -> list[Fact]:
    """The other facts of its clause. A name in a list of names is joined to none."""
    text = claim.statement.text
    others = [other for other in claim.around(fact, 8) if other.kind != "url" and not other.casual]
    others = [other for other in others if not (other.value and other.value.kind in ("number", "ordinal"))]
    gaps = [(other, min(fact.end, other.end), max(fact.start, other.start)) for other in others]
    if any(_LIST_GAP.fullmatch(text, low, high) for other, low, high in gaps if other.value is None):
        return []
    in_clause = [
        other for other, low, high in gaps if high - low <= _CLAUSE and not _NEW_CLAUSE.search(text, low, high)
    ]
    if claim.parent and claim.parent.statement.listed and len(claim.words) <= 3:
        in_clause += [other for other in claim.topic if not other.given and not other.casual]
    return in_clause


def _are_together(one: Fact, other: Fact, case: Case) -> bool:
    """Whether some page shows both, unless it is a list and they are in different items of it."""
    (ones, _), (others, _) = case.whereabouts(one), case.whereabouts(other)
    addresses = case.witness.addresses
    shared = case.whereabouts(one)[1] & case.whereabouts(other)[1]
    if shared & (case.pages_about(one) | case.pages_about(other)):
        return True
    if _is_found_for(one, other, case) or _is_found_for(other, one, case):
        return True
    if _is_named_in_short(one, other, case) or _is_named_in_short(other, one, case):
        return True
    in_both = [passage for passage in ones if passage in others]
    apart = {address for passage in in_both for address in addresses[passage]}
    is_setting = (other.given and other.kind != "quote") or " " not in one.text or " " not in other.text
    return bool(shared if is_setting else shared - apart) or any(
        _in_one_item(passage, ones[passage], others[passage]) for passage in in_both
    )


def _is_found_for(name: Fact, other: Fact, case: Case) -> bool:
    """Whether a search for `name` gave `other`, in a text that need not say again whom it is about."""
    return name.value is None and any(case.is_about_it_unnamed(name, text) for text in case.whereabouts(other)[0])


def _is_named_in_short(name: Fact, other: Fact, case: Case) -> bool:
    """Whether a page that has `other` lacks `name` in full but has its last word, as with a surname."""
    last = [word for word in content_words(name.text)[-1:] if word not in ORDINARY and not case.task.has_word(word)]
    in_full = case.whereabouts(name)[0]
    return (
        name.kind == "name"
        and " " in name.text
        and any(
            word in passage.positions
            for word in last
            for passage in case.whereabouts(other)[0]
            if passage not in in_full
        )
    )


def _in_one_item(passage: Passage, ones: list[Mention], others: list[Mention]) -> bool:
    for mention in ones:
        at = count_before(others, mention.first)
        for other in others[max(0, at - 1) : at + 1]:
            low, high = sorted((mention, other), key=attrgetter("first"))
            if high.first - low.after <= _SAME_ITEM_WITHIN and not _spans_items(passage, low.end, high.start):
                return True
    return False


def _spans_items(passage: Passage, start: int, end: int) -> bool:
    """Whether a line comes round again between two positions, as the fixed parts of a list's items do."""
    lines = [FIGURE.sub("0", line) for line in passage.folded[start:end].split("\n")[1:-1]]
    last_seen: dict[str, int] = {}
    for number, line in enumerate(lines):
        if len(line) > 3 and number - last_seen.get(line, number) > 2:
            return True
        last_seen[line] = number
    return False
