"""A stretch of a logged field, before it becomes a numbered snippet."""

from typing import NamedTuple

from hansel.contracts.report import SnippetSource
from hansel_extractor.local.text.passage import Passage


class Quote(NamedTuple):
    """Offsets are into the field as it was logged."""

    step: int
    source: SnippetSource
    start: int
    end: int


class View(NamedTuple):
    """A passage, as one step showed it."""

    step: int
    passage: Passage

    def quote(self, start: int, end: int) -> tuple[Quote, ...]:
        """The quotes that hold `passage.plain[start:end]`: several where markup comes between its words."""
        return tuple(Quote(self.step, self.passage.source, *span) for span in self.passage.spans(start, end))

    def quote_line(self, position: int, reach: int = 100) -> tuple[Quote, ...]:
        """The line around `position`, cut between words."""
        return self.quote(*whole_words(self.passage.plain, *self.passage.line_at(position, reach)))


def whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    """The span without the parts of words at its ends. Text with no spaces is left as it is."""
    if start and not text[start - 1].isspace():
        start = text.find(" ", start, min(end, start + 25)) + 1 or start
    if end < len(text) and not text[end].isspace() and (space := text.rfind(" ", max(start, end - 25), end)) > 0:
        end = space
    return start, end
