"""Fits a run into a budget, leaving out first what is least likely to be evidence."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from hansel.contracts.report import Snippet, SnippetSource
from hansel.contracts.trajectory import Action, Page, Step, Trajectory, group_pages
from hansel_extractor.llm.clipping import cut, shorten
from hansel_extractor.local.text.words import content_words

_PASSAGE_LENGTH = 400
_MAX_URL_LENGTH = 600
_MAX_ACTIONS = 8
_SOURCES: tuple[SnippetSource, ...] = ("text", "extracted")
_ROOM_FOR_LISTS = len(',"text":[],"extracted":[]')


@dataclass(frozen=True)
class _Passage:
    step: int
    source: SnippetSource
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def condense(trajectory: Trajectory, candidates: Sequence[Snippet], budget: int) -> tuple[list[object], bool]:
    """The run's pages in at most `budget` bytes of JSON, and whether all of their text is there."""
    pages = group_pages(trajectory.steps)
    quoted = {(snippet.step, snippet.source) for snippet in candidates}
    passages = [passage for page in pages for passage in _passages(page, trajectory.steps, quoted)]
    scores = _relevance(passages, trajectory)
    ranked = sorted(passages, key=lambda passage: (-scores[passage], passage.start, -passage.step))

    selection = _Selection(trajectory.steps, pages)
    selection.add_passages(_around(candidates, passages), budget)
    selection.add_steps((snippet.step for snippet in candidates), budget)
    # Neither the likely passages nor the outline of a very long run may crowd the other out.
    selection.add_passages((passage for passage in ranked if scores[passage]), budget // 2)
    selection.add_steps(reversed(range(len(trajectory.steps))), budget * 3 // 4)
    selection.add_passages(ranked, budget)
    selection.add_steps(reversed(range(len(trajectory.steps))), budget)
    return selection.render(), len(selection.passages) == len(passages)


def json_size(value: object) -> int:
    return len(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())


def _passages(page: Page, steps: Sequence[Step], quoted: set[tuple[int, SnippetSource]]) -> Iterator[_Passage]:
    seen: set[str] = set()
    for index in page.steps:
        for source in _SOURCES:
            field: str = getattr(steps[index], source) or ""
            if field not in seen or (index, source) in quoted:
                seen.add(field)
                yield from (_Passage(index, source, a, field[a:b]) for a, b in cut(field, _PASSAGE_LENGTH))


def _around(candidates: Sequence[Snippet], passages: Sequence[_Passage]) -> Iterator[_Passage]:
    """The passages that hold a candidate, then their neighbours, which often name its subject."""
    by_field = defaultdict(list)
    for passage in passages:
        by_field[passage.step, passage.source].append(passage)
    for margin in (0, _PASSAGE_LENGTH // 2):
        for snippet in candidates:
            for passage in by_field[snippet.step, snippet.source]:
                if passage.start < snippet.end + margin and snippet.start - margin < passage.end:
                    yield passage


def _relevance(passages: Sequence[_Passage], trajectory: Trajectory) -> dict[_Passage, float]:
    """How much each passage shares of the answer, the task and the agent's searches. Rare terms count most."""
    searches = (
        action.value or "" for step in trajectory.steps for action in step.actions if action.type in ("search", "type")
    )
    weights = dict.fromkeys(content_words(" ".join([trajectory.task or "", *searches])), 1)
    weights |= dict.fromkeys(content_words(trajectory.answer or ""), 3)
    shared = {passage: sorted(weights.keys() & content_words(passage.text)) for passage in passages}
    spread = Counter(term for found in shared.values() for term in found)
    return {
        passage: sum(weights[term] * math.log(1 + len(passages) / spread[term]) for term in found)
        for passage, found in shared.items()
    }


def _describe(action: Action) -> str:
    target = action.target and (action.target.name or action.target.description or action.target.selector)
    value = action.value if action.type != "answer" else None
    return shorten(" ".join(part for part in (action.type, target, value) if part), 200)


def _outline(index: int, step: Step) -> dict[str, object]:
    fields = {
        "title": shorten(step.title or "", 200),
        "reasoning": shorten(step.reasoning or "", 500),
        "actions": [_describe(action) for action in step.actions[:_MAX_ACTIONS]],
        "error": shorten(step.error or "", 200),
    }
    return {"step": index, **{name: value for name, value in fields.items() if value}}


def _heading(page: Page) -> dict[str, object]:
    return {"page": page.index, "url": page.url and page.url[:_MAX_URL_LENGTH], "steps": []}


class _Selection:
    """What is to be sent. A passage brings its step's outline with it, and a step its page's heading."""

    def __init__(self, steps: Sequence[Step], pages: Sequence[Page]) -> None:
        self.passages: set[_Passage] = set()
        self._outlines = [_outline(index, step) for index, step in enumerate(steps)]
        self._pages = pages
        self._page_of = [page.index for page in pages for _ in page.steps]
        self._step_sizes = [json_size(outline) + _ROOM_FOR_LISTS + 1 for outline in self._outlines]
        self._page_sizes = [json_size(_heading(page)) + 1 for page in pages]
        self._chosen_steps: set[int] = set()
        self._chosen_pages: set[int] = set()
        self._size = 0

    def add_steps(self, steps: Iterable[int], limit: int) -> None:
        for step in steps:
            self._reserve(step, 0, limit)

    def add_passages(self, passages: Iterable[_Passage], limit: int) -> None:
        for passage in passages:
            if passage not in self.passages and self._reserve(passage.step, json_size(passage.text) + 1, limit):
                self.passages.add(passage)

    def _reserve(self, step: int, size: int, limit: int) -> bool:
        page = self._page_of[step]
        size += 0 if step in self._chosen_steps else self._step_sizes[step]
        size += 0 if page in self._chosen_pages else self._page_sizes[page]
        if self._size + size > limit:
            return False
        self._size += size
        self._chosen_steps.add(step)
        self._chosen_pages.add(page)
        return True

    def render(self) -> list[object]:
        excerpts: dict[int, dict[str, list[str]]] = defaultdict(dict)
        reached = None
        for passage in sorted(self.passages, key=lambda p: (p.step, _SOURCES.index(p.source), p.start)):
            texts = excerpts[passage.step].setdefault(passage.source, [])
            if reached == (passage.step, passage.source, passage.start):
                texts[-1] += passage.text
            else:
                texts.append(passage.text)
            reached = (passage.step, passage.source, passage.end)
        return [
            {
                **_heading(page),
                "steps": [self._outlines[i] | excerpts[i] for i in page.steps if i in self._chosen_steps],
            }
            for page in self._pages
            if page.index in self._chosen_pages
        ]
