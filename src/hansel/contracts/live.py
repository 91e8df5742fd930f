"""The live view's messages: commands go from the reviewer to a replayer, and notices and frames come back.

They pass over core NATS and are never stored. They are internal, and may change between releases.
"""

from dataclasses import dataclass
from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field, TypeAdapter

from hansel.contracts.base import Contract

MAX_FRAME_BYTES = 1_000_000
MAX_TEXT_LENGTH = 20_000
BEATS_A_LEASE = 4
"""Each side speaks this often within `lease_seconds`, and gives the other up after that long a silence."""

_Pixels = Annotated[float, Field(ge=-100_000, le=100_000)]


@dataclass(frozen=True)
class Subjects:
    """A prefix cannot hold a hyphen, so these are outside every installation's stream."""

    prefix: str
    project: str

    @property
    def opening(self) -> str:
        """Only replayers with a free seat listen here."""
        return f"{self.prefix}-live.{self.project}.open"

    @property
    def roll_call(self) -> str:
        """Every replayer that offers live views answers here."""
        return f"{self.prefix}-live.{self.project}.roll-call"

    def commands(self, session: UUID) -> str:
        return f"{self.prefix}-live.{self.project}.{session.hex}.commands"

    def output(self, session: UUID, kind: Literal["notice", "frame", "*"]) -> str:
        return f"{self.prefix}-live.{self.project}.{session.hex}.output.{kind}"


class OpenRequest(Contract):
    """Asks for an evidence page to be restored and streamed."""

    session: UUID
    project: str
    run_id: UUID
    page: int


class OpenReply(Contract):
    accepted: bool
    """False if the replayer's last seat went while the request was on its way."""


class Pointer(Contract):
    """The main mouse button, or a movement, in the page's pixels."""

    type: Literal["down", "up", "move"]
    x: _Pixels
    y: _Pixels
    held: bool = False
    """Whether the button is down during a movement."""
    clicks: int = Field(default=1, ge=1, le=3)
    shift: bool = False


class Wheel(Contract):
    type: Literal["wheel"] = "wheel"
    x: _Pixels
    y: _Pixels
    dx: _Pixels
    dy: _Pixels


class Key(Contract):
    """One press and release."""

    type: Literal["key"] = "key"
    key: str = Field(min_length=1, max_length=20)
    """A character, or a name such as `Enter`."""
    shift: bool = False
    control: bool = False
    alt: bool = False


class Text(Contract):
    """Text that was pasted or composed."""

    type: Literal["text"] = "text"
    text: str = Field(max_length=MAX_TEXT_LENGTH)


class Choice(Contract):
    """An option of the last `Menu`."""

    type: Literal["choice"] = "choice"
    index: int = Field(ge=0)


class Reply(Contract):
    """Answers the open `Dialog`."""

    type: Literal["reply"] = "reply"
    accept: bool
    text: str = Field(default="", max_length=MAX_TEXT_LENGTH)


class Button(Contract):
    """A control of the browser itself."""

    type: Literal["back", "forward", "reload", "close_tab", "copy"]


class Drawn(Contract):
    """The reviewer's screen has shown every frame up to this one."""

    type: Literal["drawn"] = "drawn"
    frame: int


class Leave(Contract):
    type: Literal["leave"] = "leave"


class Beat(Contract):
    """Says that the sender is still there."""

    type: Literal["beat"] = "beat"


class Ready(Contract):
    """The page is restored, as far as it could be."""

    type: Literal["ready"] = "ready"
    width: int
    height: int
    caveat: str | None = None
    """Why the page may not be as the agent saw it."""


class Dialog(Contract):
    """An alert, a confirmation or a prompt that the page waits on."""

    type: Literal["dialog"] = "dialog"
    kind: str
    message: str
    default: str = ""


class View(Contract):
    """What a browser shows around a page."""

    type: Literal["view"] = "view"
    url: str
    can_go_back: bool
    can_go_forward: bool
    tabs: int
    loading: bool
    unreachable: bool
    cursor: str


class Option(Contract):
    label: str
    disabled: bool
    group: str | None


class Menu(Contract):
    """The options of a dropdown, whose own popup is in no frame."""

    type: Literal["menu"] = "menu"
    label: str
    options: list[Option]
    selected: int
    left: float
    bottom: float
    width: float


class Copied(Contract):
    """The page's selected text, for the reviewer's own clipboard."""

    type: Literal["copied"] = "copied"
    text: str


class Closed(Contract):
    """The last notice."""

    type: Literal["closed"] = "closed"
    reason: Literal["left", "idle", "expired", "busy", "unavailable", "denied", "failed", "lost"]
    message: str


Input = Pointer | Wheel | Key | Text | Choice
Command = Input | Reply | Button | Drawn | Leave | Beat
Notice = Ready | View | Dialog | Menu | Copied | Closed | Beat


def command_reader() -> TypeAdapter[Command]:
    return TypeAdapter(Annotated[Command, Field(discriminator="type")])


def notice_reader() -> TypeAdapter[Notice]:
    return TypeAdapter(Annotated[Notice, Field(discriminator="type")])


def pack_frame(number: int, jpeg: bytes) -> bytes:
    """A frame is its number, in four big-endian bytes, and then the picture."""
    return number.to_bytes(4, "big") + jpeg
