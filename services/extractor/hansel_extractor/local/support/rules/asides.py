"""Decides which doubts in an answer are asides, to be shown without overturning the verdict."""

from hansel_extractor.local.claims import Claim
from hansel_extractor.local.support.rules.ruling import Ruling

_FACTS_TO_AN_ASIDE = 6


def find_asides(rulings: dict[Claim, list[Ruling]]) -> list[Claim]:
    """The failing claims, if they are few, fail only by loose wording or a name in brackets, and much else holds."""
    failed = [(claim, ruling) for claim, group in rulings.items() for ruling in group if not ruling.holds]
    held = {
        ruling.fact.text for group in rulings.values() for ruling in group if ruling.holds and not ruling.fact.given
    }
    are_few = len(failed) * _FACTS_TO_AN_ASIDE <= len(held)
    return [claim for claim, _ in failed] if are_few and all(_is_an_aside(*pair) for pair in failed) else []


def _is_an_aside(claim: Claim, ruling: Ruling) -> bool:
    fact, before = ruling.fact, claim.statement.text[: ruling.fact.start]
    is_gloss = fact.kind in ("name", "quote") and before.count("(") > before.count(")")
    return ruling.status == "unsupported" and (is_gloss or (fact.kind == "words" and " " in fact.text))
