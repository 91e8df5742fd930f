"""Everything that a run's pages showed, each distinct text once."""

from hansel.contracts.report import SnippetSource
from hansel.contracts.trajectory import Trajectory, group_pages
from hansel_extractor.local.text.passage import Passage

SOURCES: tuple[SnippetSource, ...] = ("text", "extracted", "title", "url")


class TextIndex:
    """The passages of one run. The agent's reasoning and actions are not in it."""

    def __init__(self, trajectory: Trajectory) -> None:
        self.pages = group_pages(trajectory.steps)
        self.page_of = [page.index for page in self.pages for _ in page.steps]
        """The page of each step."""
        self._by_step: dict[tuple[int, SnippetSource], Passage] = {}
        distinct: dict[tuple[SnippetSource, str], Passage] = {}
        for number, step in enumerate(trajectory.steps):
            for source in SOURCES:
                if raw := getattr(step, source):
                    if (source, raw) not in distinct:
                        distinct[source, raw] = Passage(raw, source)
                    passage = self._by_step[number, source] = distinct[source, raw]
                    passage.steps.append(number)
                    if passage.pages[-1:] != [self.page_of[number]]:
                        passage.pages.append(self.page_of[number])
        self.passages = list(distinct.values())
        """In the order in which they first appear."""

    def passage(self, step: int, source: SnippetSource) -> Passage | None:
        """What `step` logged in that field."""
        return self._by_step.get((step, source))
