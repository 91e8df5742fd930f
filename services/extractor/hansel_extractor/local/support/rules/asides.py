"""Decides when the one doubt in a long answer is an aside, to be shown without overturning the verdict."""

from hansel_extractor.local.claims import Claim
from hansel_extractor.local.support.rules.ruling import Ruling

_FACTS_OF_A_LONG_ANSWER = 8


def find_aside(rulings: dict[Claim, list[Ruling]]) -> Claim | None:
    """The claim with the only unsupported part, if that is loose wording or a name in brackets, and much else holds."""
    failed = [(claim, ruling) for claim, group in rulings.items() for ruling in group if not ruling.holds]
    held = {
        ruling.fact.text for group in rulings.values() for ruling in group if ruling.holds and not ruling.fact.given
    }
    if len(failed) != 1 or len(held) < _FACTS_OF_A_LONG_ANSWER:
        return None
    claim, ruling = failed[0]
    before = claim.statement.text[: ruling.fact.start]
    is_gloss = ruling.fact.kind in ("name", "quote") and before.count("(") > before.count(")")
    return claim if ruling.status == "unsupported" and (is_gloss or ruling.fact.kind == "words") else None
