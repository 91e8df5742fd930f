"""A list's address. Its filters live there, so that a view can be bookmarked, shared and linked to from a chart."""

from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from pydantic import BaseModel
from pydantic_core import to_jsonable_python


@dataclass(frozen=True)
class Address:
    path: str
    query: dict[str, Any]

    @classmethod
    def of(cls, path: str, filters: BaseModel) -> "Address":
        """The first page of what `filters` choose."""
        return cls(path, filters.model_dump(mode="json", exclude_defaults=True, exclude={"cursor"}))

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """Each parameter as a URL spells it. One that is a list is repeated."""
        return [
            (name, str(each).lower() if isinstance(each, bool) else str(each))
            for name, value in self.query.items()
            for each in (value if isinstance(value, list) else [value])
        ]

    def get(self, name: str) -> str:
        return next((value for each, value in self.pairs if each == name), "")

    def at(self, path: str) -> "Address":
        return replace(self, path=path)

    def cleared(self) -> "Address":
        return replace(self, query={})

    def where(self, **changes: object) -> "Address":
        """With these parameters set, or removed where they are None."""
        query = self.query | to_jsonable_python(changes)
        return replace(self, query={name: value for name, value in query.items() if value is not None})

    def without(self, name: str, value: str) -> "Address":
        return self.where(**{name: [other for each, other in self.pairs if each == name and other != value] or None})

    def __str__(self) -> str:
        return f"{self.path}?{urlencode(self.pairs, safe=':')}" if self.pairs else self.path
