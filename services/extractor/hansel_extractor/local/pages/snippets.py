"""Collects quotes, joins those that touch, and numbers them as snippets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from hansel.contracts.report import MAX_SNIPPET_LENGTH, Snippet, SnippetKind
from hansel_extractor.local.pages.journey import Journey
from hansel_extractor.local.pages.quote import Quote, whole_words

_PADDING = " \t\n,;:|·•{}[]"


class Snippets:
    """The snippets of one report. Where a fact and a piece of state overlap, the snippet is a fact."""

    def __init__(self, journey: Journey, facts: Iterable[Quote], state: Iterable[Quote]) -> None:
        self._journey = journey
        self._kinds: dict[Quote, SnippetKind] = dict.fromkeys(state, "state") | dict.fromkeys(facts, "fact")
        self._ids: dict[Quote, str] = {}
        self._by_page: defaultdict[int, dict[str, Snippet]] = defaultdict(dict)
        self._count = 0
        for group in self._groups():
            self._add(group)

    def on_page(self, page: int) -> list[Snippet]:
        return list(self._by_page[page].values())

    def ids_of(self, quotes: Iterable[Quote]) -> list[str]:
        return list(dict.fromkeys(self._ids[quote] for quote in quotes if quote in self._ids))

    def _groups(self) -> Iterator[list[Quote]]:
        group: list[Quote] = []
        end = 0
        for quote in sorted(self._kinds):
            if group and not self._joins(group[0], end, quote):
                yield group
                group, end = [], 0
            group.append(quote)
            end = max(end, quote.end)
        if group:
            yield group

    def _joins(self, first: Quote, end: int, quote: Quote) -> bool:
        if first[:2] != quote[:2] or quote.end - first.start > MAX_SNIPPET_LENGTH:
            return False
        touches = quote.start - end <= 3 and not self._field(quote)[end : quote.start].strip()
        return quote.start < end or (touches and self._kinds[first] == self._kinds[quote])

    def _add(self, group: list[Quote]) -> None:
        first, field = group[0], self._field(group[0])
        start, end = first.start, max(quote.end for quote in group)
        if end - start > MAX_SNIPPET_LENGTH:
            end = whole_words(field, start, start + MAX_SNIPPET_LENGTH)[1]
        start = end - len(field[start:end].lstrip(_PADDING))
        text = field[start:end].rstrip(_PADDING)
        text = text.removesuffix("(").rstrip()
        if not any(character.isalnum() for character in text):
            return
        on_page = self._by_page[self._journey.visit_at(first.step).number]
        if text not in on_page:
            self._count += 1
            on_page[text] = Snippet(
                id=f"s{self._count}",
                kind="fact" if any(self._kinds[quote] == "fact" for quote in group) else "state",
                step=first.step,
                source=first.source,
                start=start,
                end=start + len(text),
                text=text,
            )
        self._ids.update(dict.fromkeys(group, on_page[text].id))

    def _field(self, quote: Quote) -> str:
        return self._journey.view(quote.step, quote.source).passage.raw
