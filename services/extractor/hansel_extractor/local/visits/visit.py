"""One page of a run, with what the log recorded of it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from urllib.parse import unquote_plus

from hansel.contracts.report import SnippetSource
from hansel.contracts.trajectory import Action, Page, Step
from hansel_extractor.local.text.index import TextIndex
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.text.words import content_words
from hansel_extractor.local.visits.address import Address
from hansel_extractor.local.visits.quote import View

_TITLE_BREAK = re.compile(r" [-|·–—:] |(?<=\.\w{3}): |, | \(")
_MOST_VIEWS = 50
_WORDS = re.compile(r"\b[^\W\d]{3,}\b")
_SLUG_MARKS = re.compile(r"\.[a-z]{2,4}$|[-_]|\(.*")


class Visit:
    """Consecutive steps on one URL."""

    def __init__(self, page: Page, steps: Sequence[Step], index: TextIndex) -> None:
        self.number = page.index
        self.url = page.url or ""
        self.steps = {number: steps[number] for number in page.steps}
        self.first_step = page.steps[0]
        self.last_step = page.steps[-1]
        self._index = index
        self._views: dict[SnippetSource, list[View]] = {}

    @cached_property
    def address(self) -> Address:
        return Address.of(self.url)

    @cached_property
    def title(self) -> str:
        return next((step.title for step in reversed(self.steps.values()) if step.title), "")

    @cached_property
    def name(self) -> str:
        """What it is about: the head of its title after the site's name, or else the last words in its path."""
        if self.title:
            parts = [part.strip() for part in _TITLE_BREAK.split(self.title[:300])]
            site = self.address.host.split(".")
            return next((part for part in parts if part.lower().partition(".")[0] not in site), parts[0])
        slugs = (
            _SLUG_MARKS.sub(" ", unquote_plus(part[:300])).strip() for part in reversed(self.address.path.split("/"))
        )
        return next((slug for slug in slugs if _WORDS.search(slug)), "")

    @cached_property
    def heading(self) -> frozenset[str]:
        """The stems of the words in its title and its path, which say what it is about."""
        return frozenset(content_words(f"{self.title} {unquote_plus(self.address.path)}"))

    @property
    def actions(self) -> Iterator[Action]:
        return (action for step in self.steps.values() for action in step.actions)

    def views(self, *sources: SnippetSource) -> Iterator[View]:
        """The last distinct texts of these fields, the latest first."""
        for source in sources:
            if source not in self._views:
                self._views[source] = list(islice(self._distinct(source), _MOST_VIEWS))
            yield from self._views[source]

    def _distinct(self, source: SnippetSource) -> Iterator[View]:
        seen: set[Passage] = set()
        for number in reversed(self.steps):
            if (passage := self._index.passage(number, source)) and passage not in seen:
                seen.add(passage)
                yield View(number, passage)
