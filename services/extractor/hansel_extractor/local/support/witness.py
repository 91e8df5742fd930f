"""What in a run may count as proof: what pages showed, less the agent's own words coming back."""

import re
from functools import cached_property
from urllib.parse import parse_qsl

from hansel.contracts.trajectory import Trajectory
from hansel.markup import Span
from hansel_extractor.local.support.mention import Mention
from hansel_extractor.local.text.index import TextIndex
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.text.words import stem, words

_FIELD = re.compile(r"<input|<textarea|textbox|searchbox|combobox")
_ECHO_CUE = re.compile(r"search|such|recherch|results? for|ergebnis|query|did you mean|no match|\bterms:|\btyped\b")
_MADE_UP = re.compile(
    r"\b(?:hypothetical|fictional|fictitious|made[ -]up|placeholders?|generated as|illustrative purposes"
    r"|(?:example|sample|mock|dummy) (?:content|data|values))\b"
)
_CONTROL_LINE = re.compile(r"^(?:- )?\[\d+\] ?<", re.MULTILINE)
_QUERY_KEYS = frozenset({"q", "k", "s", "i", "query", "search", "search_query", "keywords", "term", "text"})
_RECENT_INPUTS = 4


class Witness:
    """The passages of a run that can support a claim."""

    def __init__(self, trajectory: Trajectory, index: TextIndex) -> None:
        self.index = index
        self.passages = [passage for passage in index.passages if not _admits_invention(passage)]
        self._inputs = _recent_inputs(trajectory)
        self._echoes: dict[Passage, list[Span]] = {}
        self._values: dict[Passage, list[Mention]] = {}

    def is_echo(self, mention: Mention) -> bool:
        """Whether `mention` is only the page repeating what the agent typed or put in an address."""
        passage = mention.passage
        if passage not in self._echoes:
            self._echoes[passage] = self._find_echoes(passage)
        return any(start < mention.end and mention.start < end for start, end in self._echoes[passage])

    def values(self, passage: Passage) -> list[Mention]:
        """The values that `passage` shows."""
        if passage not in self._values:
            found = [] if passage.source == "url" else passage.values
            mentions = (Mention.of_span(passage, value.start, value.end, value) for value in found)
            self._values[passage] = [mention for mention in mentions if not self.is_echo(mention)]
        return self._values[passage]

    @cached_property
    def vocabulary(self) -> dict[str, None]:
        """Every stem on the pages."""
        return dict.fromkeys(word for passage in self.passages for word in passage.positions)

    def writes_in_lower_case(self, word: str) -> bool:
        """Whether some page has this stem without a capital, which a name never is."""
        return any(
            passage.plain[passage.word_spans[number][0]].islower()
            for passage in self.passages
            if passage.source == "text"
            for number in passage.positions.get(word, ())[:20]
        )

    @cached_property
    def blind_spot(self) -> str | None:
        """Why a fact may have been on a page though it is not in the log, if there is such a reason."""
        visited = [page.index for page in self.index.pages if page.url != "about:blank"]
        texts = [passage for passage in self.index.passages if passage.source == "text" and passage.plain]
        if not texts:
            return "The log holds no page text"
        with_text = {page for passage in texts for page in passage.pages}
        if 2 * len(with_text) < len(visited) and visited[-1] not in with_text:
            return "The log holds no text for most pages"
        lines = sum(passage.raw.strip().count("\n") + 1 for passage in texts)
        if lines >= 20 and sum(len(_CONTROL_LINE.findall(passage.raw)) for passage in texts) >= 0.97 * lines:
            return "The log holds only the pages' links and controls"
        return None

    def _find_echoes(self, passage: Passage) -> list[Span]:
        echoes: list[Span] = []
        for typed in self._inputs[passage.steps[0]]:
            if passage.source == "url" and "?" in passage.plain:
                return [(passage.plain.index("?"), len(passage.plain))]
            for first in passage.find_stems(typed)[:20]:
                mention = Mention.of_words(passage, first, first + len(typed))
                if _is_in_a_field_or_heading(mention):
                    echoes.append((mention.start, mention.end))
        return echoes


def _recent_inputs(trajectory: Trajectory) -> list[list[list[str]]]:
    """For each step, the stems of the last few things typed or searched for before it."""
    recent: list[list[str]] = []
    by_step = []
    for step in trajectory.steps:
        query = (step.url or "").partition("?")[2]
        recent = _with(recent, [value for key, value in parse_qsl(query[:2000]) if key in _QUERY_KEYS])
        by_step.append(recent)
        recent = _with(recent, [action.value or "" for action in step.actions if action.type in ("type", "search")])
    return by_step


def _with(recent: list[list[str]], texts: list[str]) -> list[list[str]]:
    for text in texts:
        if typed := [stem(word) for word in words(text[:2000])]:
            recent = [*(earlier for earlier in recent if earlier != typed), typed][-_RECENT_INPUTS:]
    return recent


def _is_in_a_field_or_heading(mention: Mention) -> bool:
    passage = mention.passage
    start, end = passage.line_at(mention.start, 80)[0], passage.line_at(mention.end, 40)[1]
    start = max(0, start - 30) if start == mention.start and passage.plain[start - 2 : start] == ":\n" else start
    if _ECHO_CUE.search(passage.folded[start : mention.start] + " " + passage.folded[mention.end : end]):
        return True
    raw_start = passage.spans(mention.start, mention.end)[0][0]
    before = passage.raw[max(0, raw_start - 300) : raw_start].rpartition("\n")[2]
    return _FIELD.search(before) is not None


def _admits_invention(passage: Passage) -> bool:
    return passage.source == "extracted" and _MADE_UP.search(passage.folded) is not None
