"""Checks that the answer gives all that was asked for."""

from collections.abc import Iterator

from hansel_extractor.local.claims.layout import statements
from hansel_extractor.local.claims.remarks import gives_up
from hansel_extractor.local.conditions.case import Case, Doubt
from hansel_extractor.local.wording import shortened


def check_completeness(case: Case) -> Iterator[Doubt]:
    for statement in statements(case.journey.answer):
        if gives_up(statement.text):
            yield Doubt("incomplete", None, f"The answer admits a gap: “{shortened(statement.text, 160)}”")
            return
