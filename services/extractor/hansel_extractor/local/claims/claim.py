"""The parts of an answer."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Literal, NamedTuple

from hansel_extractor.local.values import Value

FactKind = Literal["value", "name", "quote", "code", "url", "words"]
Bound = Literal["about", "over", "under"]

_REFERS_BACK = re.compile(r"\W{0,4}(?:and )?(?:its?|this|these|they|their|he|his|she|her)\b", re.IGNORECASE)


@dataclass(eq=False, slots=True)
class Statement:
    """A sentence, list item, table cell or JSON field."""

    text: str
    start: int
    end: int
    parent: "Statement | None" = None
    """The heading, row or object that says what this is about."""
    label: str = ""
    """The column or key that it stands under."""
    listed: bool = False
    """Whether it is an item, cell or field rather than running prose."""


@dataclass(eq=False, slots=True)
class Fact:
    """A part of a statement that a page can show. Offsets are into the statement's text."""

    kind: FactKind
    text: str
    start: int
    end: int
    value: Value | None = None
    bound: Bound | None = None
    """How a value is hedged."""
    given: bool = False
    """Whether the task states it."""
    casual: bool = False
    """Whether it may be mere wording: a capital that opens a sentence or a label, or a word such as "one"."""

    @property
    def is_a_title(self) -> bool:
        """Whether it is quoted, or too long for a name."""
        return self.kind == "quote" or (self.kind == "name" and self.text.count(" ") >= 4)


class Word(NamedTuple):
    """A word of a statement that carries meaning and is in none of its facts."""

    stem: str
    start: int
    end: int
    news: bool
    """False for a word of the task, or one that any answer might use."""


@dataclass(eq=False, slots=True)
class Claim:
    """A statement that asserts something."""

    statement: Statement
    facts: list[Fact]
    words: list[Word]
    parent: "Claim | None" = None
    children: list["Claim"] = field(default_factory=list)
    key: bool = True
    is_empty: bool = False
    """Whether it only says that the task was done, in an answer that gives no result."""
    topic: list[Fact] = field(default_factory=list)
    """The names that it is about without repeating them: from its heading, the sentence before it, or the task."""

    @property
    def names(self) -> list[Fact]:
        """The facts that could be what it is about."""
        return [fact for fact in self.facts if fact.kind in ("name", "quote", "code")]

    @property
    def refers_back(self) -> bool:
        """Whether it opens with a pronoun, and so is about its topic whatever else it names."""
        return _REFERS_BACK.match(self.statement.text) is not None

    def around(self, fact: Fact, reach: int) -> list[Fact]:
        """Up to `reach` other facts on each side of `fact`."""
        at = bisect_left(self.facts, fact.start, key=attrgetter("start"))
        return [other for other in self.facts[max(0, at - reach) : at + reach + 1] if other is not fact]

    def word_after(self, fact: Fact) -> str | None:
        """The stem of the word that follows `fact` at once, such as the noun of a count."""
        return next((word.stem for word in self.words if word.start == fact.end + 1), None)

    @property
    def heading(self) -> str:
        """The column or key that it stands under, and the heading of its row if that is no name."""
        row = self.parent if self.parent and self.statement.label and not self.parent.new_facts else None
        return f"{self.statement.label} {row.statement.text[:60] if row else ''}".strip()

    @property
    def is_bare(self) -> bool:
        """Whether it is one fact and nothing else, so that only the task says what it means."""
        return len(self.facts) == 1 and not (self.words or self.parent or self.statement.label)

    @property
    def new_facts(self) -> list[Fact]:
        """The facts that a page must show: neither the task's own nor mere wording."""
        return [fact for fact in self.facts if not fact.given and not fact.casual]

    @property
    def new_words(self) -> list[Word]:
        """The words that say something beyond the task."""
        return [word for word in self.words if word.news]
