"""Checks that the pages behind a bare name say anything of what the task asks about it."""

from collections.abc import Iterator

from hansel_extractor.local.claims.vocabulary import ORDINARY
from hansel_extractor.local.conditions.case import Case, Doubt
from hansel_extractor.local.pages.sightings import sightings_of
from hansel_extractor.local.text.words import STOP_WORDS, stem, words
from hansel_extractor.local.wording import listed, quoted

_FEWEST_MISSING = 3
_MISSING_SHARE = 0.4


def check_subject(case: Case) -> Iterator[Doubt]:
    """A name that is only in a list of candidates was picked by something other than the pages."""
    if not (case.is_bare and case.items and case.has_text):
        return
    asked = {stem(word): word for word in words(case.task.plain) if word.isalpha() and word not in STOP_WORDS}
    telling = {root: word for root, word in asked.items() if root not in ORDINARY and len(word) > 2}
    naming = [
        visit
        for visit in case.journey.visits
        if any(any(sightings_of(item, visit, case.journey)) for item in case.items)
    ]
    shown = {
        root[:5]
        for visit in {*naming, *case.visits}
        for view in visit.views("text", "extracted", "title")
        for root in view.passage.positions
    }
    missing = [word for root, word in telling.items() if root[:5] not in shown]
    if len(missing) >= _FEWEST_MISSING and len(missing) >= _MISSING_SHARE * len(telling):
        message = (
            f"No page that names the answer says {listed([quoted(word) for word in missing[:4]])}, as the task does."
        )
        yield Doubt("incomplete", case.page, message)
