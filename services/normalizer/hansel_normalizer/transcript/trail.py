"""Builds steps from what was shown and done, keeping track of where the browser is."""

from itertools import takewhile
from urllib.parse import urljoin

from hansel.contracts.trajectory import Action, Step
from hansel_normalizer.loose import joined
from hansel_normalizer.pages.elements import Element, find_element
from hansel_normalizer.pages.view import View

MOVES = ("navigate", "search", "click", "press", "back", "switch_tab")
"""The actions that may leave a page."""
_RECENT_STEPS = 12
_LONGEST_ERROR = 2000


class Trail:
    """A step holds a page as it was before that step's actions, so whatever a call shows begins the next one."""

    def __init__(self) -> None:
        self._steps = [Step()]
        self._history: list[str] = []
        self._turn_is_over = False
        self.location: str | None = None
        """Where the browser is. Search results from a tool are a page of their own, but do not move it."""

    @property
    def has_seen_a_page(self) -> bool:
        return self._steps[-1].url is not None or any(step.text for step in self._steps[-_RECENT_STEPS:])

    def say(self, words: str) -> None:
        self._turn_is_over = self._turn_is_over or bool(self._steps[-1].actions)
        step = self._open_step()
        step.reasoning = joined(step.reasoning, words.strip())

    def act(self, actions: list[Action]) -> None:
        self._open_step().actions.extend(actions)

    def end_turn(self) -> None:
        self._turn_is_over = bool(self._steps[-1].actions)

    def fail(self, error: str) -> None:
        self._steps[-1].error = joined(self._steps[-1].error, error[:_LONGEST_ERROR])

    def move(self, url: str) -> None:
        """Follows an action that is expected to open `url`. The next view's own address overrules it."""
        try:
            self.show(View(url=urljoin(self.location or "", url) if "://" not in url else url))
        except ValueError:
            self.show(View(url=url))

    def go_back(self) -> None:
        if self._history:
            previous = self._history.pop()
            self.location = None
            self.move(previous)

    def show(self, view: View, screenshot: str | None = None) -> None:
        # Chromium's error page has an address of its own, which says less than the one that was asked for.
        url = view.url if view.url and not view.url.startswith("chrome-error:") else self.location
        last = self._steps[-1]
        if view.extracted and not view.text and self._was_extracted_here(view):
            last.extracted = joined(last.extracted, view.extracted)
            return
        if last.actions or last.reasoning or last.text or last.error or (last.extracted and last.url != url):
            self._steps.append(last := Step())
        elif last.url != url and last.url == self.location and self._history:
            self.location = self._history.pop()
        self._turn_is_over = False
        last.url, last.title, last.text = url, view.title or (last.title if last.url == url else None), view.text
        last.extracted, last.screenshot = joined(last.extracted, view.extracted), screenshot or last.screenshot
        if view.error:
            self.fail(view.error)
        if url != self.location and url and not url.startswith("search:"):
            self._history += filter(None, [self.location])
            self.location = url

    def _was_extracted_here(self, view: View) -> bool:
        """Whether an extract is of the page that the current step began on."""
        step = self._steps[-1]
        kinds = [action.type for action in step.actions]
        if view.url not in (None, step.url) or "extract" not in kinds:
            return False
        return not any(kind in MOVES for kind in kinds[: kinds.index("extract")])

    def find(self, reference: str) -> Element | None:
        """An element of the latest snapshot that has it, as long as the page has stayed the same."""
        for step in reversed(self._steps[-_RECENT_STEPS:]):
            if step.url != self._steps[-1].url:
                break
            if step.text and (element := find_element(step.text, reference)):
                return element
            if step.text and reference.isdigit():
                break  # Bare numbers are given out afresh with each snapshot.
        return None

    def _open_step(self) -> Step:
        if self._turn_is_over:
            self._steps.append(Step(url=self._steps[-1].url))
            self._turn_is_over = False
        return self._steps[-1]

    def steps(self) -> list[Step]:
        steps = [step for step in self._steps if step != Step()]
        # An agent that begins by opening or searching for something was on no page until then.
        nowhere = list(takewhile(lambda step: not (step.url or step.text or step.screenshot), steps))
        if any(action.type in ("navigate", "search") for step in nowhere for action in step.actions):
            for step in nowhere:
                step.url = "about:blank"
        return steps
