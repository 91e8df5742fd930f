"""Checks each claim of an answer against what the pages showed."""

from hansel_extractor.local.support.check import check_answer
from hansel_extractor.local.support.result import CheckedClaim, CheckedFact, Place
from hansel_extractor.local.support.verdict import verdict_of

__all__ = ["CheckedClaim", "CheckedFact", "Place", "check_answer", "verdict_of"]
