"""A run as a sequence of visits, with what is worked out about each on demand."""

from collections.abc import Iterator
from functools import cached_property

from hansel.contracts.report import SnippetSource
from hansel.contracts.trajectory import Trajectory
from hansel_extractor.local.state.effects import effects_on
from hansel_extractor.local.state.from_text import shown_settings
from hansel_extractor.local.state.from_url import url_settings
from hansel_extractor.local.state.orders import ranking_in
from hansel_extractor.local.state.setting import Setting
from hansel_extractor.local.text.index import TextIndex
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.text.words import content_words
from hansel_extractor.local.visits.obstacles import Obstacle, obstacle_on
from hansel_extractor.local.visits.quote import Quote, View
from hansel_extractor.local.visits.visit import Visit

_LONGEST_TASK = 4000
_LONGEST_ANSWER = 20_000


class Journey:
    """The task, the answer and the visits between them."""

    def __init__(self, trajectory: Trajectory, index: TextIndex) -> None:
        self.task = Passage((trajectory.task or "")[:_LONGEST_TASK], "text")
        self.answer = Passage((trajectory.answer or "")[:_LONGEST_ANSWER], "text")
        self.ranking = ranking_in(self.task)
        self.started_at = trajectory.started_at
        self.task_words = frozenset(content_words(self.task.raw))
        self.visits = [Visit(page, trajectory.steps, index) for page in index.pages]
        self.site_names = {name for visit in self.visits for name in visit.address.host.split(".")}
        self._index = index
        self._obstacles: dict[int, Obstacle | None] = {}
        self._settings: dict[int, list[Setting]] = {}

    @cached_property
    def last_read(self) -> Visit | None:
        """The last page that the agent could read."""
        return next((visit for visit in reversed(self.visits) if not self.obstacle(visit)), None)

    @cached_property
    def searches(self) -> dict[str, list[Visit]]:
        """For each stem, the pages of results for a query that has it."""
        searches: dict[str, list[Visit]] = {}
        for visit in self.visits:
            for word in dict.fromkeys(content_words(self.query(visit) or "")):
                searches.setdefault(word, []).append(visit)
        return searches

    def visit_at(self, step: int) -> Visit:
        return self.visits[self._index.page_of[step]]

    def view(self, step: int, source: SnippetSource) -> View:
        passage = self._index.passage(step, source)
        assert passage is not None  # only quoted fields are asked for
        return View(step, passage)

    def text_of(self, quote: Quote) -> str:
        return self.view(quote.step, quote.source).passage.raw[quote.start : quote.end]

    def obstacle(self, visit: Visit) -> Obstacle | None:
        if visit.number not in self._obstacles:
            self._obstacles[visit.number] = obstacle_on(visit)
        return self._obstacles[visit.number]

    def before(self, visit: Visit) -> Iterator[Visit]:
        """The pages that the agent could read before this one, the latest first."""
        earlier = (self.visits[number] for number in reversed(range(visit.number)))
        return (each for each in earlier if not self.obstacle(each))

    def led_to(self, visit: Visit) -> Visit | None:
        """The page from which the agent opened this one. The same list in another order or state is no such page."""
        earlier = (each for each in self.before(visit) if each.address.document != visit.address.document)
        previous = next(earlier, None)
        return previous if previous and previous.address.path != visit.address.path else None

    def query(self, visit: Visit) -> str | None:
        """What was searched for, if this is a page of results."""
        return self._queries.get(visit.number)

    def relevance(self, visit: Visit) -> int:
        """How many words of the task are in the page's title, path or query."""
        return len(self.task_words & visit.heading.union(content_words(self.query(visit) or "")))

    def settings(self, visit: Visit) -> list[Setting]:
        """The state that the agent left this page in."""
        if visit.number not in self._settings:
            shown = shown_settings(visit)
            is_results = visit.number in self._queries
            addressed = [each for each in self._addressed[visit.number] if is_results or each.kind != "query"]
            self._settings[visit.number] = [*shown, *addressed]
        return self._settings[visit.number]

    @cached_property
    def _addressed(self) -> list[list[Setting]]:
        """The settings in each visit's address."""
        pairs = zip(self.visits, [None, *self.visits], strict=False)
        return [[*url_settings(visit), *effects_on(visit, previous)] for visit, previous in pairs]

    @cached_property
    def _queries(self) -> dict[int, str]:
        """An item's address often carries the query that led to it. Only the first path with a query has results."""
        queries = {}
        first_paths: dict[tuple[str, str], str] = {}
        for visit, settings in zip(self.visits, self._addressed, strict=True):
            if query := next((each.value for each in settings if each.kind == "query"), None):
                host, path = visit.address.host, visit.address.path
                is_first = first_paths.setdefault((host, query), path) == path
                if "search" in path.lower() or (is_first and not path.lower().endswith(f"/{query.lower()}")):
                    queries[visit.number] = query
        return queries
