"""Finds where in the log a model's quote stands. Models cannot count characters, so code supplies the offsets."""

import itertools
import re
from collections.abc import Sequence

from hansel.contracts.report import MAX_SNIPPET_LENGTH, Snippet, SnippetSource
from hansel.contracts.trajectory import Page, Step
from hansel.markup import markup_spans
from hansel_extractor.llm.clipping import cut
from hansel_extractor.llm.reply import Quote

_MAX_QUOTE_LENGTH = 3 * MAX_SNIPPET_LENGTH
# A page's own text wins over a summary of it. The agent's reasoning and actions are never searched.
_SOURCES: tuple[SnippetSource, ...] = ("text", "title", "extracted", "url")
_PLAIN_PUNCTUATION = str.maketrans("‘’“”–—−", "''\"\"---")
_INSIDE_A_WORD = re.compile(r"(?<=[A-Za-z0-9])[A-Za-z0-9]|(?<=\d)[.,]\d|(?<=\d[.,])\d")
_LONGEST_WORD = 30
# Bounds on the search, since a page can have thousands of steps and a short quote thousands of matches.
_MAX_STEPS = 20
_MAX_MATCHES = 100


def locate(quote: Quote, page: Page, steps: Sequence[Step]) -> list[Snippet]:
    """The slices of `page` that `quote` copies: none if it is invented, several if it is long. They have no ids yet."""
    nearest_first = sorted(page.steps, key=lambda index: abs(index - quote.step))[:_MAX_STEPS]
    for source in _SOURCES:
        for index in nearest_first:
            field: str = getattr(steps[index], source) or ""
            if span := find_words(quote.text[:_MAX_QUOTE_LENGTH], field):
                start, end = span
                kind = "state" if source == "url" else quote.kind
                pieces = ((start + a, start + b) for a, b in cut(field[start:end], MAX_SNIPPET_LENGTH))
                return [
                    Snippet(id="", kind=kind, step=index, source=source, start=a, end=b, text=field[a:b])
                    for a, b in pieces
                    if not field[a:b].isspace()
                ]
    return []


def find_words(wanted: str, text: str) -> tuple[int, int] | None:
    """Where `wanted` stands in `text`, allowing for other spacing, case, quotation marks and left-out markup."""
    words = wanted.translate(_PLAIN_PUNCTUATION).split()
    if not words or not text:
        return None
    pattern = re.compile(r"\s*+".join(map(re.escape, words)), re.IGNORECASE)
    plain = text.translate(_PLAIN_PUNCTUATION)
    if not pattern.search(plain):
        plain = _blank_markup(plain, text)
    spans = (match.span() for match in itertools.islice(pattern.finditer(plain), _MAX_MATCHES))
    # "$54" must not pass for a quote of "$540": take whole words, from the match that needs the least added.
    return min((_whole_words(text, *span) for span in spans), key=lambda span: span[1] - span[0], default=None)


def _blank_markup(plain: str, text: str) -> str:
    parts, position = [], 0
    for start, end in markup_spans(text):
        parts += [plain[position:start], " " * (end - start)]
        position = end
    return "".join([*parts, plain[position:]])


def _whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    first, last = max(start - _LONGEST_WORD, 0), end + _LONGEST_WORD
    while start > first and _INSIDE_A_WORD.match(text, start):
        start -= 1
    while end < last and _INSIDE_A_WORD.match(text, end):
        end += 1
    return start, end
