"""`hansel.trajectory/1`: what every agent log is normalized to."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from pydantic import Field

from hansel.contracts.base import Contract

ActionType = Literal[
    "navigate", "click", "type", "select", "check", "press", "scroll",
    "back", "switch_tab", "wait", "search", "extract", "answer", "other",
]  # fmt: skip

MASK = "[masked]"
"""Stands where the log held a secret."""


class Target(Contract):
    """The element that an action was aimed at. Any field may be missing."""

    role: str | None = None
    """Its ARIA role."""
    name: str | None = None
    """Its accessible name, label or text."""
    selector: str | None = None
    """A CSS selector or an XPath."""
    description: str | None = None
    """The element as the log printed it."""


class Action(Contract):
    """One thing that the agent did."""

    type: ActionType
    """The kind of action."""
    target: Target | None = None
    """The element acted on."""
    value: str | None = None
    """The URL, typed text, option, key, query, scroll amount or answer."""


class Step(Contract):
    """What the browser showed, and what the agent then thought and did."""

    url: str | None = None
    """The address before this step's actions. Without one, the step stays on the page before it."""
    title: str | None = None
    """The page's title."""
    text: str | None = None
    """What the browser showed, before this step's actions."""
    extracted: str | None = None
    """What a model or tool wrote about this page. It supports a claim only at second hand."""
    reasoning: str | None = None
    """The agent's own words. They never prove a fact."""
    actions: list[Action] = []
    """What the agent did next, in order."""
    html: str | None = None
    """The page's markup."""
    screenshot: str | None = None
    """A picture of the page, as a data URL."""
    error: str | None = None
    """What went wrong in this step."""


class Agent(Contract):
    """Who made the run."""

    name: str | None = None
    """The agent's name."""
    version: str | None = None
    """The agent's version."""
    model: str | None = None
    """The language model behind it."""


class Masking(Contract):
    """How much of a run was masked."""

    secrets: dict[str, int] = {}
    """The number of masked values of each kind."""
    unmasked_screenshots: int = 0
    """The number of screenshots in the run. Pictures are never masked, so they may show secrets."""


class Page(Contract):
    """One visit: consecutive steps on one URL. A later return to that URL is a new page."""

    index: int
    """Its place in the run, from 0."""
    url: str | None
    """Its address; null where the log gave none."""
    steps: list[int]
    """The indexes of its steps."""


class Trajectory(Contract):
    """One run of one agent."""

    format: Literal["hansel.trajectory/1"] = "hansel.trajectory/1"
    """The format and its version."""
    id: str | None = None
    """The caller's own id."""
    task: str | None = None
    """What the agent was asked."""
    answer: str | None = None
    """What it answered."""
    agent: Agent = Field(default_factory=Agent)
    """Who made the run."""
    labels: dict[str, str] = {}
    """The caller's own labels, for filters and statistics."""
    started_at: datetime | None = None
    """When the run began."""
    steps: list[Step]
    """The steps, in order."""
    source_format: str | None = None
    """The format of the log that this was read from."""
    masking: Masking = Field(default_factory=Masking)
    """How much was masked."""


def group_pages(steps: Sequence[Step]) -> list[Page]:
    """The pages that `steps` visit, grouped by the exact URL."""
    pages: list[Page] = []
    for index, step in enumerate(steps):
        if pages and (not step.url or step.url == pages[-1].url):
            pages[-1].steps.append(index)
        else:
            pages.append(Page(index=len(pages), url=step.url or None, steps=[index]))
    return pages
