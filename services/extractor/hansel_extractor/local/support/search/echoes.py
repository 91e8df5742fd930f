"""Finds where a page only repeats what the agent typed or put in an address."""

import re
from urllib.parse import parse_qsl, unquote_plus

from hansel.contracts.trajectory import Trajectory
from hansel.markup import Span
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.text.words import stems

Typed = tuple[str, ...]

_FIELD = re.compile(r"<input|<textarea|textbox|searchbox|combobox")
_ECHO_CUE = re.compile(
    r"\b(?:search(?:ed)?|suche|recherche|results? for|ergebnisse|query|did you mean|no match|terms:)"
)
_URL_PART = re.compile(r"(?<=[=/])[^=/&?#]++")
_QUERY_KEYS = frozenset({"q", "k", "s", "i", "query", "search", "search_query", "keywords", "term", "text"})
_RECENT_INPUTS = 4
_LONGEST_INPUT = 2000
_ECHOES_OF_AN_INPUT = 20


def recent_inputs(trajectory: Trajectory) -> list[list[Typed]]:
    """For each step, the last few things typed or searched for before it."""
    recent: list[Typed] = []
    by_step = []
    for step in trajectory.steps:
        recent = _adding(recent, _searches(step.url or ""))
        by_step.append(recent)
        recent = _adding(recent, [action.value or "" for action in step.actions if action.type in ("type", "search")])
    return by_step


def is_a_search(url: str | None) -> bool:
    """Whether an address carries a query for a search."""
    return bool(url and (_searches(url) or "/search" in url))


def find_echoes(passage: Passage, inputs: list[Typed], *, is_search: bool) -> list[Span]:
    """The spans of `passage` that are one of `inputs` in a field, a search heading or a query string."""
    if passage.source == "url":
        parts = _URL_PART.finditer(passage.plain)
        return [
            part.span()
            for part in parts
            if tuple(stems(unquote_plus(part[0]))) in inputs and (is_search or passage.plain[part.start() - 1] == "=")
        ]
    spans = [span for typed in inputs for span in passage.spans_of_stems(typed)[:_ECHOES_OF_AN_INPUT]]
    if passage.source == "title" and is_search:
        return spans
    return [span for span in spans if _has_a_cue(passage, *span) or _is_in_a_field(passage, *span)]


def _searches(url: str) -> list[str]:
    query = url.partition("?")[2][:_LONGEST_INPUT]
    return [value for key, value in parse_qsl(query) if key in _QUERY_KEYS] if query else []


def _adding(recent: list[Typed], texts: list[str]) -> list[Typed]:
    for text in texts:
        if typed := tuple(stems(text[:_LONGEST_INPUT])):
            recent = [*(earlier for earlier in recent if earlier != typed), typed][-_RECENT_INPUTS:]
    return recent


def _has_a_cue(passage: Passage, start: int, end: int) -> bool:
    low, high = passage.line_at(start, 80)[0], passage.line_at(end, 40)[1]
    if low and start - low <= 1 and high - end <= 1:
        above = passage.line_at(low - 1, 40)[0]
        low = low if passage.folded.endswith("results\n", above, low) else above
    return _ECHO_CUE.search(f"{passage.folded[low:start]} {passage.folded[end:high]}") is not None


def _is_in_a_field(passage: Passage, start: int, end: int) -> bool:
    raw_start = passage.spans(start, end)[0][0]
    return _FIELD.search(passage.raw[max(0, raw_start - 300) : raw_start].rpartition("\n")[2]) is not None
