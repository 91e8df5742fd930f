"""Projects, keys and roles."""

from dataclasses import dataclass
from typing import Literal
from uuid import UUID

DEFAULT_PROJECT = "default"

Role = Literal["ingest", "read", "review", "admin"]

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

    def may(self, role: Role) -> bool:
        return role in _INCLUDES[self.role]
