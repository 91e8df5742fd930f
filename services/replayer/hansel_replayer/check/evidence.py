"""Checks a report's snippets against a replayed page."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from urllib.parse import parse_qsl, unquote_plus, urlsplit

from hansel.contracts.base import storable
from hansel.contracts.report import MAX_SNIPPET_LENGTH, Snippet, SnippetKind, SnippetSource
from hansel.contracts.snapshot import Drift
from hansel.contracts.trajectory import MASK, Trajectory
from hansel.markup import markup_spans, separator
from hansel_replayer.check.drift import place
from hansel_replayer.check.passages import Passage
from hansel_replayer.check.reading import PageReading, Span
from hansel_replayer.check.words import Run, Words

_AROUND = 20_000
_IS_ON = re.compile(r"\b(checked|pressed|selected)\b(?![=:] ?[\"']?false)", re.IGNORECASE)
_EXTRACT_SHARE = 0.75


@dataclass(frozen=True)
class Quote:
    """A snippet among the logged words around it, all without markup."""

    id: str
    kind: SnippetKind
    source: SnippetSource
    step: int
    passage: Passage
    raw: str
    open_ended: bool = False
    switched_on: bool = False
    """The log shows it as a control that is ticked, pressed or selected."""

    @property
    def plain(self) -> str:
        passage = self.passage
        return passage.page.text[slice(*passage.page.span(passage.first, passage.last))]

    @property
    def is_telling(self) -> bool:
        """Whether finding it shows that the real page is there, and no wall in front of it."""
        return (
            self.source == "text" and (self.kind == "fact" or len(self.passage.keys) > 3) and len(self.passage.keys) > 1
        )


@dataclass(frozen=True)
class Outcome:
    drift: Drift
    today: str | None = None
    """Today's text, if it has changed."""
    spans: tuple[Span, ...] = ()
    """Where it is in the reading's words."""


def quote_of(trajectory: Trajectory, snippet: Snippet) -> Quote:
    step = trajectory.steps[snippet.step] if 0 <= snippet.step < len(trajectory.steps) else None
    field: str = getattr(step, snippet.source, None) or ""
    start, end = snippet.start, snippet.end
    if field[start:end] != snippet.text:
        field, start, end = snippet.text, 0, len(snippet.text)
    cut = field.rfind("\n", 0, max(start - _AROUND, 0)) + 1
    field, start, end = field[cut : end + _AROUND], start - cut, end - cut
    markup = [] if snippet.source == "url" else markup_spans(field)
    logged = Words(_blanked(field.replace(MASK, " " * len(MASK)), markup))
    inside = [i for i, (left, right) in enumerate(logged.spans) if left < end and right > start]
    line_end = end + len(field[end:].partition("\n")[0])
    states = " ".join(field[left:right] for left, right in markup if right > start and left < line_end)
    return Quote(
        snippet.id, snippet.kind, snippet.source, snippet.step,
        passage=Passage(logged, inside[0], inside[-1] + 1) if inside else Passage(logged, 0, 0),
        raw=snippet.text,
        open_ended=bool(inside) and bool(re.match(r"[^\W\d](\.\.\.|…)", field[logged.spans[inside[-1]][1] - 1 :])),
        switched_on=snippet.kind == "state" and bool(_IS_ON.search(states)),
    )  # fmt: skip


def check_quotes(quotes: Sequence[Quote], reading: PageReading) -> dict[str, Outcome]:
    return {quote.id: _check(quote, reading) for quote in quotes}


def _check(quote: Quote, reading: PageReading) -> Outcome:
    if not quote.passage.keys:
        return Outcome("unchecked")
    if quote.source == "url":
        return _check_url(quote, reading.url)
    if quote.source == "title":
        same = Words(reading.title).find(quote.passage.keys, quote.open_ended)
        return Outcome("same") if same else _changed(reading.title) if reading.title.strip() else Outcome("gone")
    today = reading.words
    placing = place(quote.passage, today, quote.open_ended)
    spans = (today.span(*placing.run),) if placing.drift != "gone" else ()
    if placing.drift != "same" and (scattered := _line_by_line(quote.passage, reading)):
        return Outcome("same", spans=scattered)
    if MASK in quote.raw and placing.drift != "same":
        return Outcome("unchecked")  # What differs may be the very secret.
    if quote.source == "extracted" and placing.drift != "same" and not (spans and _EXTRACT_SHARE <= placing.share < 1):
        return Outcome("unchecked")  # These are a model's words, which the page need never have had.
    if placing.drift == "changed":
        return _changed(today.text[slice(*today.span(*placing.run))], spans)
    if placing.drift == "same" and quote.switched_on and (name := _switched_off(quote, reading)):
        return _changed(f"{name} (not selected)", spans)
    return Outcome(placing.drift, spans=spans)


def _changed(text: str, spans: tuple[Span, ...] = ()) -> Outcome:
    return Outcome("changed", storable(" ".join(text.split()))[:MAX_SNIPPET_LENGTH], spans)


def _check_url(quote: Quote, url: str) -> Outcome:
    quoted = unquote_plus(quote.raw)
    parts = urlsplit(url)
    today = parse_qsl(parts.query) + parse_qsl(parts.fragment.rpartition("?")[2])
    pairs = [pair for pair in parse_qsl(quote.raw.rpartition("?")[2]) if pair[1] != MASK]
    if Words(unquote_plus(url)).find(Words(quoted).keys) or (pairs and set(pairs) <= set(today)):
        return Outcome("same")
    replaced = [f"{key}={value}" for key, value in today if key in dict(pairs)]
    return _changed("&".join(replaced)) if replaced else Outcome("gone")


def _line_by_line(passage: Passage, reading: PageReading) -> tuple[Span, ...]:
    """Finds a quote in which the log mixed the page's text with labels that are not shown, such as a picture's."""
    today, shown_end = reading.words, sum(len(frame.shown) + 1 for frame in reading.frames)
    breaks = [i for i in range(passage.first + 1, passage.last) if _is_break(passage.page, i)]
    lines = [passage.page.keys[a:b] for a, b in pairwise([passage.first, *breaks, passage.last])]
    places = [today.find(line) for line in lines]
    if len(lines) < 2 or not all(places) or today.find(passage.keys, limit=1):
        return ()
    # Each line must follow straight on from the one before, unless it is among the unseen labels.
    chains: list[list[Run]] = [[]]
    for runs in places:
        is_label = any(today.spans[first][0] >= shown_end for first, _ in runs)
        longer = [[*chain, run] for chain in chains for run in runs if not chain or run[0] == chain[-1][1]]
        chains = (longer + chains * is_label)[:200]
    best = max(chains, key=len, default=[])
    return tuple(today.span(*run) for run in best)


def _is_break(words: Words, index: int) -> bool:
    return words.starts_line(index) or "\t" in words.text[words.spans[index - 1][1] : words.spans[index][0]]


def _switched_off(quote: Quote, reading: PageReading) -> str | None:
    quoted = "".join(quote.passage.keys)
    named = [
        (name, on) for frame in reading.frames for name, on in frame.switches if "".join(Words(name).keys) == quoted
    ]
    return named[0][0] if named and not any(on for _, on in named) else None


def _blanked(text: str, markup: Sequence[Span]) -> str:
    """`text` with its markup turned to as many blanks, so that offsets hold. A tab marks where an element began."""
    parts, position = [], 0
    for start, end in markup:
        blank = "\n" if separator(text[start:end]) == "\n" else "\t"
        parts += [text[position:start], blank * (end - start)]
        position = end
    return "".join([*parts, text[position:]])
