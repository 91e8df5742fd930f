"""Checks the sums that an answer does in the open, though a page may happen to have the figure that they end in."""

import re
from math import isclose

from hansel_extractor.local.claims import Claim, Fact
from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.rules.ruling import Ruling
from hansel_extractor.local.text.words import fold
from hansel_extractor.local.values import Value, comparable

_TOTAL_BEFORE = re.compile(r"\btotal(?: cost| price| time| with both)?(?: of| is| to|:)? \Z")
_TOTAL_AFTER = re.compile(r" (?:in total|total|in all|altogether)\b")
_ADDS = re.compile(r"\badds? (?:another )?\Z")
_GAP = re.compile(r"(?P<noun> [a-z]{3,20}s) (?:behind|ahead|clear|apart|fewer)\W*+\Z")
_LEAST = {
    "shortest": ("duration", "length"),
    "fastest": ("duration",),
    "quickest": ("duration",),
    "cheapest": ("money",),
    "lowest": ("money", "percent"),
}
_GREATEST = {"longest": ("duration", "length"), "highest": ("money", "percent", "rating")}
_MEASURES = "(?:time|distance|route|price|fare|rating|percentage|one|option)"
"""Any other noun may narrow down what is compared, as in "the cheapest nonstop"."""
_EXTREME = re.compile(
    rf"\bthe ({'|'.join(_LEAST | _GREATEST)})(?: [a-z]{{3,9}}ing)?(?: {_MEASURES})? (?:is|takes|was) \Z"
)

Part = tuple[Fact, Value]


def check_own_sum(fact: Fact, claim: Claim, rulings: dict[Fact, Ruling], case: Case) -> Ruling | None:
    """The ruling on a total, a gap or an extreme of values that the answer gives before it. None for any other."""
    assert fact.value is not None
    text = fold(claim.statement.text)
    if _TOTAL_BEFORE.search(text, max(0, fact.start - 24), fact.start) or _TOTAL_AFTER.match(text, fact.end):
        return _total(fact, fact.value, claim, rulings, case)
    if gap := _GAP.match(text, fact.end):
        return _gap(fact, fact.value, gap["noun"], claim, rulings, case)
    if extreme := _EXTREME.search(text, max(0, fact.start - 60), fact.start):
        return _extreme(fact, fact.value, extreme, claim, case)
    return None


def _extreme(fact: Fact, value: Value, said: re.Match[str], claim: Claim, case: Case) -> Ruling | None:
    """The answer lists several values, and then calls one the least or the greatest that is not."""
    earlier = case.claims[: case.claims.index(claim)]
    listed = [part for source in earlier for part in _parts(fact, value, source) if not part[0].given]
    kinds = _LEAST.get(said[1]) or _GREATEST[said[1]]
    if value.kind not in kinds or len(listed) < 3 or all(each.amount != value.amount for _, each in listed):
        return None
    sign = 1 if said[1] in _LEAST else -1
    best, most = min(listed, key=lambda part: sign * part[1].amount)
    # A value of quite another size is of something else, such as a delay or a fee.
    if sign * most.amount >= sign * value.amount or not 0.7 < most.amount / (value.amount or 1) < 1.4:
        return None
    note = f"The answer calls {fact.text} the {said[1]}, and itself gives {best.text}."
    return Ruling(fact, "contradicted", note=note, is_final=True)


def _total(fact: Fact, value: Value, claim: Claim, rulings: dict[Fact, Ruling], case: Case) -> Ruling | None:
    parts, ruling = _parts(fact, value, claim), rulings[fact]
    are_extras = all(_ADDS.search(claim.statement.text, max(0, part.start - 14), part.start) for part, _ in parts)
    base = _parts(fact, value, before) if are_extras and (before := _claim_before(claim, case)) else []
    # With one extra, or several prices before, the total may be of other things.
    are_extras = len(base) == 1 and len(parts) > 1
    parts = [*base, *parts] if are_extras else parts
    if len(parts) < 2 or not all(part in rulings and rulings[part].holds for part, _ in parts):
        return None
    total, working = sum(each.amount for _, each in parts), " + ".join(part.text for part, _ in parts)
    amounts = frozenset(each.amount for _, each in parts)
    is_labelled = ruling.holds and any(tie.label >= 0.6 for tie in ruling.ties)
    if isclose(total, value.amount):
        return None if is_labelled else Ruling(fact, "derived", note=f"{working} = {fact.text}.", operands=amounts)
    is_wrong = not is_labelled if are_extras else not ruling.holds
    return (
        Ruling(fact, "contradicted", note=f"{working} is not {fact.text}.", is_final=are_extras) if is_wrong else None
    )


def _gap(fact: Fact, value: Value, noun: str, claim: Claim, rulings: dict[Fact, Ruling], case: Case) -> Ruling | None:
    """As in "Ash have 58 points and Elm 64 points, so Ash are 8 points behind"."""
    counts = [
        (part, each)
        for source in filter(None, (_claim_before(claim, case), claim))
        for part, each in _parts(fact, value, source)
        if source.statement.text.startswith(noun, part.end) and (source is not claim or part.start < fact.start)
    ]
    if len(counts) != 2 or not all(part in rulings and rulings[part].holds for part, _ in counts):
        return None
    (low, least), (high, most) = sorted(counts, key=lambda count: count[1].amount)
    if isclose(most.amount - least.amount, value.amount):
        return Ruling(fact, "derived", note=f"{high.text} − {low.text} = {fact.text}.")
    if value.amount >= least.amount:
        return None  # one of the two is a gap itself
    return Ruling(fact, "contradicted", note=f"{high.text} − {low.text} is not {fact.text}.", is_final=True)


def _parts(fact: Fact, value: Value, claim: Claim) -> list[Part]:
    others = (other for other in claim.facts if other is not fact)
    return [(other, other.value) for other in others if other.value and comparable(value, other.value)]


def _claim_before(claim: Claim, case: Case) -> Claim | None:
    at = case.claims.index(claim)
    return case.claims[at - 1] if at else None
