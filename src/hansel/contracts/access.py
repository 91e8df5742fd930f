"""Projects, keys and roles."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field

from hansel.contracts.base import Contract

DEFAULT_PROJECT = "default"

Role = Literal["ingest", "read", "review", "admin"]
ProjectId = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9_-]{0,62}$", examples=["housing"])]

_INCLUDES: dict[Role, set[Role]] = {
    "ingest": {"ingest"},
    "read": {"read"},
    "review": {"read", "review"},
    "admin": {"ingest", "read", "review", "admin"},
}


@dataclass(frozen=True)
class Caller:
    """Whoever holds a valid key."""

    key_id: UUID
    name: str
    project: str
    role: Role
    operator: bool = False
    """Whether this is the server's own `HANSEL_API_KEY`, which alone may make projects and their first keys."""

    def may(self, role: Role) -> bool:
        return role in _INCLUDES[self.role]


class NewProject(Contract):
    """Asks for a project."""

    id: ProjectId
    """Its name: lower-case letters, digits, `-` and `_`. It is part of the project's NATS subjects."""


class Project(NewProject):
    """Runs, blobs, keys and events that no other project can see."""

    created_at: datetime
    """When it was made."""


class NewKey(Contract):
    """Asks for an API key."""

    name: str = Field(pattern=r"^[^\x00-\x1f]{1,100}$", examples=["nightly agents"])
    """Who or what will use it."""
    role: Role
    """`ingest` sends logs; `read` reads; `review` reads, decides and replays; `admin` does all, and manages keys."""


class Key(NewKey):
    """An API key, without its secret."""

    id: UUID
    """The key's id, by which it is revoked."""
    project: str
    """The project that it opens."""
    created_at: datetime
    """When it was made."""
    revoked_at: datetime | None
    """When it was revoked."""


class IssuedKey(Key):
    """A new API key."""

    key: str
    """The secret. Only its hash is stored, so it is never shown again."""
