"""Highlights the snippets on a live page, and brings one into view."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from playwright.async_api import Error, Frame

from hansel_replayer.browser import library
from hansel_replayer.browser.session import Session
from hansel_replayer.check.evidence import Outcome
from hansel_replayer.check.reading import PageReading
from hansel_replayer.freeze.looks import CHANGED, STATE, Look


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


async def highlight(session: Session, reading: PageReading, marks: list[Mark], may_scroll: bool) -> None:
    """Draws `marks`. If the page `may_scroll`, the first fact is brought into view."""
    by_frame: dict[Frame, list[dict[str, object]]] = {}
    for mark in marks:
        look = {"label": mark.look.label, "ink": mark.look.ink, "frame": mark.look.frame, "tag": mark.look.tag}
        places = [place for span in mark.outcome.spans for place in reading.locate(span)]
        for frame in dict.fromkeys(part.frame for part, _ in places):
            spans = [part.in_utf16(span) for part, span in places if part.frame is frame]
            by_frame.setdefault(frame, []).append({"id": mark.id, "look": look, "spans": spans})
    for frame, wanted in by_frame.items():
        with suppress(Error):  # A frame that has left since it was read has nothing to highlight.
            await library.call(frame, "highlight", wanted)
    if marks and may_scroll:
        leading = min(marks, key=lambda mark: mark.look is STATE)
        # What a scroll brings into view may grow as it is drawn, and push the mark out again.
        for _ in range(2):
            if not any((await session.ask_frames("revealMark", leading.id)).values()):
                break
            await session.settle_after_action()
