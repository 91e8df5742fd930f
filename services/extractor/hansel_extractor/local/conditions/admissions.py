"""Listens to the answer itself: agents often say what they could not find, set or meet."""

import re
from collections.abc import Iterator

from hansel_extractor.local.claims.remarks import gives_up
from hansel_extractor.local.conditions.case import Case, Doubt
from hansel_extractor.local.text.words import fold
from hansel_extractor.local.wording import shortened

_UNMET = re.compile(
    r"""\b(?:
        (?:not|n't|none\ of\ \w+(?:\ \w+)?)\ (?:\w{1,12}ly\ |quite\ )?(?:meets?|met|match(?:es)?|satisf(?:y|ies))\b
      | (?:unable\ to|could\ ?n[o']t|not\ able\ to|failed\ to)\ (?:\w{1,12}ly\ )?(?:apply|filter|sort|set|select)\b
      | closest\ (?:match|alternative|available) | no\ exact\ match | falls?\ short\ of
      | (?:although|though|but|however)\b[^.]{0,80}\b(?:requested|required|requirement|criteri(?:a|on)|desired)\b
    )""",
    re.VERBOSE,
)


def check_admissions(case: Case) -> Iterator[Doubt]:
    sentences = [statement.text for statement in case.statements]
    if unmet := next((text for text in sentences if _UNMET.search(fold(text))), None):
        yield Doubt("filter", None, f"The answer admits an unmet condition: “{shortened(unmet, 160)}”")
    if gap := next((text for text in sentences if text != unmet and gives_up(text)), None):
        yield Doubt("incomplete", None, f"The answer admits a gap: “{shortened(gap, 160)}”")
