"""Compares the words that set a value apart from others of the same item: a former price, a saving, a monthly rate."""

import re
from functools import cache
from typing import NamedTuple

from hansel_extractor.local.claims import Claim, Fact
from hansel_extractor.local.support.search.mention import Mention
from hansel_extractor.local.text.words import fold


class _Qualifier(NamedTuple):
    name: str
    family: str
    """Two qualifiers of one family exclude each other."""
    before: str
    after: str = "(?!)"
    hints: str = "(?!)"
    """Further words by which a claim may mean it."""


_FORMER = (
    r"was(?=:)|^was|reg|regular(?:ly)?|list|original(?:ly)?|usual(?:ly)?|typical|normal(?:ly)?|rrp|msrp|statt"
    r"|previous(?:ly)?|down from|reduced from|instead of"
)
_QUALIFIERS = {
    "money": (
        _Qualifier(
            "a former price",
            "price",
            _FORMER,
            hints=r"(?:was|from)(?= (?:[$€£]|[a-z]{3} ?\d))|list(?:s|ed) (?:at|for)"
            r"|before|down to|full|standard (?:price|rate)|rather than",
        ),
        _Qualifier(
            "a saving",
            "price",
            r"(?:sav(?:e|es|ings?)(?: you)?|discount|coupon)(?!\n)|you save",
            r"off|discount|savings?|coupon",
            "less|cheaper|reduc\\w+|below|lower|cuts?|drops?|knock\\w*",
        ),
        _Qualifier("an average", "price", r"(?:median|average|avg)(?!\n)", hints=r"medians|averag\w+|mean|typical\w*"),
        _Qualifier("a monthly rate", "period", r"monthly", r"(?:/|per |a )mo(?:nth)?|monthly"),
        _Qualifier("a yearly rate", "period", r"annual(?:ly)?|yearly", r"(?:/|per |a )(?:year|yr)|yearly|annually"),
        _Qualifier("a nightly rate", "period", r"nightly", r"(?:/|per |a )night"),
        _Qualifier("the price of the whole stay", "period", r"(?:[2-9]|\d\d) nights(?:, \d \w{4,8}){1,2}"),
    ),
    "date": (_Qualifier("a birth", "life", r"born|birth"), _Qualifier("a death", "life", r"died|death")),
    "time": (
        _Qualifier("an opening time", "hours", r"opens"),
        _Qualifier("a closing time", "hours", r"closes|shuts"),
        _Qualifier("a departure", "trip", r"departs|departure|departing|leaves"),
        _Qualifier("an arrival", "trip", r"arrives|arrival|arriving|lands"),
    ),
}
_FILLER_WORD = "prices?|list|listing|sale|amount|cost|time|date|of|is|was|at|on|up to"
_FILLER = rf"(?:[ _:(\"*]{{1,4}}(?:{_FILLER_WORD})){{0,4}}[\s:(\"*]{{0,5}}"


def misfit(fact: Fact, claim: Claim, task: str, mention: Mention) -> str | None:
    """What the page says that `mention` is, if the claim means something else by it.

    A claim that means a former price, a saving or an average says so somewhere. Of the others it may say nothing.
    """
    if mention.value is None or mention.value.kind not in _QUALIFIERS:
        return None
    qualifiers = _QUALIFIERS[mention.value.kind]
    shown = _standing_by(qualifiers, mention.passage.folded, mention.start, mention.end)
    if not shown:
        return None
    label = f"{claim.heading}: "
    wording = fold(label + claim.statement.text)
    claimed = _standing_by(qualifiers, wording, fact.start + len(label), fact.end + len(label))
    if not claim.words:
        wording += " " + task
    for qualifier in shown:
        is_opposed = qualifier not in claimed and any(other.family == qualifier.family for other in claimed)
        is_unsaid = qualifier.family == "price" and not _patterns(qualifier)[2].search(wording)
        means_a_saving = qualifier.name == "a monthly rate" and [other.name for other in claimed] == ["a saving"]
        if is_opposed or is_unsaid or means_a_saving:
            return qualifier.name
    return None


def is_another_sort_of_price(rival: Mention, own: Mention) -> bool:
    """Whether `rival` is an instalment or a surcharge, and `own` is not."""
    return rival.value is not None and rival.value.kind == "money" and _is_a_part(rival) and not _is_a_part(own)


def _is_a_part(price: Mention) -> bool:
    folded = price.passage.folded
    return folded.endswith(("+", "+ ", "\n- "), 0, price.start) or folded.startswith(
        ("/mo", " /mo", "\n/mo"), price.end
    )


def _standing_by(qualifiers: tuple[_Qualifier, ...], folded: str, start: int, end: int) -> list[_Qualifier]:
    return [
        qualifier
        for qualifier in qualifiers
        if _patterns(qualifier)[0].search(folded, max(0, start - 40), start)
        or _patterns(qualifier)[1].match(folded, end)
    ]


@cache
def _patterns(qualifier: _Qualifier) -> tuple[re.Pattern[str], ...]:
    """The qualifier just before a value, just after one, and anywhere."""
    return (
        re.compile(rf"\b(?:{qualifier.before}){_FILLER}\Z", re.MULTILINE),
        re.compile(rf"[ *]{{0,3}}(?:{qualifier.after})\b"),
        re.compile(rf"\b(?:{qualifier.before}|{qualifier.after}|{qualifier.hints})\b"),
    )
