"""Ranks runs for review. The number is an order, not a probability."""

from collections.abc import Iterable, Sequence

from hansel.contracts.report import Claim, FindingKind, Verdict

_BY_VERDICT: dict[Verdict, float] = {"supported": 0.05, "unverifiable": 0.5, "no_answer": 0.55, "unsupported": 0.7}
_BY_FINDING: dict[FindingKind, float] = {
    "wrong_item": 0.5,
    "location": 0.5,
    "better_candidate": 0.45,
    "date": 0.4,
    "filter": 0.4,
    "sort": 0.35,
    "incomplete": 0.25,
    "second_hand": 0.15,
}
_BY_STATUS = {"contradicted": 0.6, "unsupported": 0.4, "unverifiable": 0.2, "derived": 0.08, "supported": 0.0}


def risk_of(verdict: Verdict, claims: Sequence[Claim], findings: Iterable[FindingKind], detours: float) -> float:
    """Combines the reasons for doubt as if independent. `detours` is the share of pages that led nowhere."""
    doubts = [_BY_VERDICT[verdict], 0.15 * detours, *(_BY_FINDING[kind] for kind in sorted(set(findings)))]
    if claims:
        weights = [_BY_STATUS[claim.status] * (1 if claim.key else 0.3) for claim in claims]
        doubts.append((max(weights) + sum(weights) / len(weights)) / 2)
    trust = 1.0
    for doubt in doubts:
        trust *= 1 - doubt
    return round(1 - trust, 3)
