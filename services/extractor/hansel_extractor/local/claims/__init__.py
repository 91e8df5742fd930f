"""Reads an answer as claims: statements, each with the facts that a page would have to show."""

from hansel_extractor.local.claims.claim import Claim, Fact, Word
from hansel_extractor.local.claims.reading import read_claims

__all__ = ["Claim", "Fact", "Word", "read_claims"]
