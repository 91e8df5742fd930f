"""Highlights the snippets on a live page, and brings one into view."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from playwright.async_api import Error, Frame

from hansel_replayer.browser import library
from hansel_replayer.check.evidence import Outcome
from hansel_replayer.check.reading import PageReading
from hansel_replayer.freeze.looks import CHANGED, Look


@dataclass(frozen=True)
class Mark:
    id: str
    look: Look
    outcome: Outcome


def marks_for(outcomes: Mapping[str, Outcome], looks: Mapping[str, Look]) -> list[Mark]:
    """A mark for each snippet that has a place on the page. Today's text is never dressed as what the agent saw."""
    return [
        Mark(name, CHANGED if outcome.drift == "changed" else looks[name], outcome)
        for name, outcome in outcomes.items()
        if outcome.spans
    ]


async def highlight(reading: PageReading, marks: list[Mark], may_scroll: bool) -> None:
    """Draws `marks`. If no fact is in view and the page `may_scroll`, it scrolls to the first."""
    by_frame: dict[Frame, list[dict[str, object]]] = {}
    leading = next((mark for mark in marks if mark.look.name != "state"), marks[0] if marks else None)
    leading_frame = None
    for mark in marks:
        look = {"label": mark.look.label, "ink": mark.look.ink, "frame": mark.look.frame, "tag": mark.look.tag}
        places = [place for span in mark.outcome.spans for place in reading.locate(span)]
        for frame in dict.fromkeys(part.frame for part, _ in places):
            spans = [part.in_utf16(span) for part, span in places if part.frame is frame]
            by_frame.setdefault(frame, []).append({"id": mark.id, "look": look, "spans": spans})
            leading_frame = frame if mark is leading else leading_frame
    for frame, wanted in by_frame.items():
        with suppress(Error):  # A frame that has left since it was read has nothing to highlight.
            await library.call(
                frame, "highlight", wanted, leading.id if leading and may_scroll and frame is leading_frame else None
            )
