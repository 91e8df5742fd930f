"""What a replayed page shows, frame by frame."""

from dataclasses import dataclass
from functools import cached_property

from playwright.async_api import Frame

from hansel.contracts.base import storable
from hansel_replayer.browser.session import Session
from hansel_replayer.check.words import Words

Span = tuple[int, int]


@dataclass(frozen=True)
class FrameReading:
    """The result of `read` in reading.js."""

    frame: Frame
    shown: str
    unseen: str
    """Labels, alternative texts and options, which logs print too. Their offsets follow on from `shown`."""
    switches: list[tuple[str, bool]]
    """The name of each tick box, toggle and tab, and whether it is on."""

    def in_utf16(self, span: Span) -> Span:
        """`span` as JavaScript counts it."""
        text = self.shown + self.unseen
        start, end = (len(text[:offset].encode("utf-16-le")) // 2 for offset in span)
        return start, end


@dataclass(frozen=True)
class PageReading:
    url: str
    title: str
    frames: list[FrameReading]
    asks_password: bool = False
    has_banner: bool = False

    @cached_property
    def text(self) -> str:
        """The visible text, a line for each block."""
        lines = (" ".join(line.split()) for frame in self.frames for line in frame.shown.split("\n"))
        return storable("\n".join(filter(None, lines)))

    @cached_property
    def words(self) -> Words:
        """The words of all frames: first those that are shown, then the unseen."""
        return Words("\n".join(part for _, _, part in self._parts))

    def locate(self, span: Span) -> list[tuple[FrameReading, Span]]:
        """The frames that a span of `words.text` lies in, and its offsets in each."""
        found, position = [], 0
        for frame, offset, part in self._parts:
            start, end = max(span[0] - position, 0), min(span[1] - position, len(part))
            if start < end:
                found.append((frame, (offset + start, offset + end)))
            position += len(part) + 1
        return found

    @property
    def _parts(self) -> list[tuple[FrameReading, int, str]]:
        return [(f, 0, f.shown) for f in self.frames] + [(f, len(f.shown), f.unseen) for f in self.frames]


async def read_page(session: Session) -> PageReading:
    answers = await session.ask_frames("read", session.spared)
    return PageReading(
        url=session.page.url,
        title=answers.get(session.page.main_frame, {}).get("title", ""),
        frames=[FrameReading(frame, a["shown"], a["unseen"], a["switches"]) for frame, a in answers.items()],
        asks_password=any(answer["asksPassword"] for answer in answers.values()),
        has_banner=any(answer["hasBanner"] for answer in answers.values()),
    )
