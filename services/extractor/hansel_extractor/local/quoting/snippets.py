"""Collects quotes, joins those that touch, and numbers them as snippets."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count

from hansel.contracts.report import MAX_SNIPPET_LENGTH, Snippet, SnippetKind
from hansel_extractor.local.pages.journey import Journey
from hansel_extractor.local.visits.quote import Quote, whole_words

_LEADING = " \t\n,;:|·•{})]"
_TRAILING = " \t\n,;:|·•{}(["
_UP_TO_A_BREAK = re.compile(r".{100,}(?:[.;!?] |\n)", re.DOTALL)


class Snippets:
    """The snippets of one report. Where a fact and a piece of state overlap, the snippet is a fact."""

    def __init__(self, journey: Journey, facts: Iterable[Quote], state: Iterable[Quote]) -> None:
        self._journey = journey
        self._kinds: dict[Quote, SnippetKind] = {**dict.fromkeys(state, "state"), **dict.fromkeys(facts, "fact")}
        self._ids: defaultdict[Quote, list[str]] = defaultdict(list)
        self._by_page: defaultdict[int, dict[str, Snippet]] = defaultdict(dict)
        self._numbers = count(1)
        for stretch, quotes in self._stretches():
            for piece in self._pieces(stretch):
                self._add(piece, [quote for quote in quotes if quote.start < piece.end and piece.start < quote.end])

    def on_page(self, page: int) -> list[Snippet]:
        return list(self._by_page[page].values())

    def ids_of(self, quotes: Iterable[Quote]) -> list[str]:
        return list(dict.fromkeys(snippet for quote in quotes for snippet in self._ids[quote]))

    def _stretches(self) -> list[tuple[Quote, list[Quote]]]:
        """Each unbroken stretch of quoted text, with the quotes in it."""
        stretches: list[tuple[Quote, list[Quote]]] = []
        for quote in sorted(self._kinds):
            if stretches and self._joins(*stretches[-1], quote):
                stretch, quotes = stretches.pop()
                quotes.append(quote)
                stretches.append((stretch._replace(end=max(stretch.end, quote.end)), quotes))
            else:
                stretches.append((quote, [quote]))
        return stretches

    def _joins(self, stretch: Quote, quotes: list[Quote], quote: Quote) -> bool:
        if stretch[:2] != quote[:2] or quote.start - stretch.end > 3:
            return False
        gap = self._journey.text_of(quote._replace(start=stretch.end, end=quote.start))
        has_room = quote.end - stretch.start <= MAX_SNIPPET_LENGTH
        return quote.start < stretch.end or (
            has_room and not gap.strip() and self._kinds[quotes[-1]] == self._kinds[quote]
        )

    def _pieces(self, stretch: Quote) -> Iterator[Quote]:
        """The stretch in pieces that are short enough, cut after a sentence where possible, and without loose marks."""
        text, start = self._journey.text_of(stretch), 0
        while start < len(text):
            end = min(len(text), start + MAX_SNIPPET_LENGTH)
            if end < len(text):
                cut = _UP_TO_A_BREAK.match(text, start, end)
                end = cut.end() if cut else whole_words(text, start, end)[1]
            low = end - len(text[start:end].lstrip(_LEADING))
            high = low + len(text[low:end].rstrip(_TRAILING))
            if any(character.isalnum() for character in text[low:high]):
                yield stretch._replace(start=stretch.start + low, end=stretch.start + high)
            start = max(end, start + 1)

    def _add(self, piece: Quote, quotes: list[Quote]) -> None:
        on_page, text = self._by_page[self._journey.visit_at(piece.step).number], self._journey.text_of(piece)
        if text not in on_page:
            kind: SnippetKind = "fact" if any(self._kinds[quote] == "fact" for quote in quotes) else "state"
            on_page[text] = Snippet(id=f"s{next(self._numbers)}", kind=kind, text=text, **piece._asdict())
        for quote in quotes:
            self._ids[quote].append(on_page[text].id)
