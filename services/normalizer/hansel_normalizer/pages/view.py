"""What a page reader finds."""

from dataclasses import dataclass


@dataclass
class View:
    """One look at one page. Without a URL, it is of the page that the agent is on."""

    url: str | None = None
    title: str | None = None
    text: str | None = None
    """What the page itself showed."""
    extracted: str | None = None
    """What a model or tool wrote about it."""
    error: str | None = None
