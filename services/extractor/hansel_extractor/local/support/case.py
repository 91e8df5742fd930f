"""One answer, its task and its pages, with each search made only once."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from operator import attrgetter

from hansel_extractor.local.claims import Claim, Fact
from hansel_extractor.local.claims.facts import facts_of
from hansel_extractor.local.claims.names import STREET
from hansel_extractor.local.claims.task import Task
from hansel_extractor.local.state.orders import Order, superlatives
from hansel_extractor.local.support.search.mention import Mention
from hansel_extractor.local.support.search.names import find_name
from hansel_extractor.local.support.search.spacing import spaced_out
from hansel_extractor.local.support.search.witness import Address, Witness
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.text.words import FIGURE, stems
from hansel_extractor.local.values import Value, comparable, likeness


class Case:
    """What every rule needs to know."""

    def __init__(self, claims: list[Claim], task: Task, witness: Witness) -> None:
        self.claims, self.task, self.witness = claims, task, witness
        self._mentions: dict[tuple[str, str], list[Mention]] = {}
        self._whereabouts: dict[Fact, tuple[dict[Passage, list[Mention]], set[Address]]] = {}
        self._peers: dict[tuple[Passage, str], list[Mention]] = {}

    @cached_property
    def task_facts(self) -> list[Fact]:
        """The names and values in the task."""
        return facts_of(self.task)

    @cached_property
    def is_bare(self) -> bool:
        """Whether the answer is nothing but names."""
        return not any(claim.words or claim.names != claim.facts for claim in self.claims)

    @cached_property
    def price_order(self) -> Order | None:
        """Whether the task asks for the lowest price or the highest, if it asks for either."""
        return next((order for order, _, _ in superlatives(self.task.folded) if order.measure == "price"), None)

    @cached_property
    def has_new_facts(self) -> bool:
        """Whether the answer has any name or value of its own."""
        return any(claim.new_facts for claim in self.claims)

    @cached_property
    def answer_stems(self) -> set[str]:
        return {word for claim in self.claims for word in stems(claim.statement.text)}

    @cached_property
    def stated_kinds(self) -> set[str]:
        """The kinds of value that the answer itself gives."""
        return {fact.value.kind for claim in self.claims for fact in claim.new_facts if fact.value}

    def states(self, shown: Mention) -> bool:
        """Whether the answer gives this value anywhere."""
        stated = (fact.value for claim in self.claims for fact in claim.facts if fact.value)
        return any(shown.value and likeness(value, shown.value) for value in stated)

    def facts_beside(self, claim: Claim) -> list[Fact]:
        """The nearest facts of the statements before and after, which are often about the same item."""
        at = self.claims.index(claim)
        before = [fact for other in self.claims[max(0, at - 3) : at] for fact in other.new_facts]
        after = [fact for other in self.claims[at + 1 : at + 3] for fact in other.new_facts]
        return [fact for fact in (*before[:-4:-1], *after[:2]) if fact.kind != "url"]

    def mentions(self, fact: Fact) -> list[Mention]:
        """Everywhere that the pages have `fact`, whatever they say it of."""
        key = (fact.kind, f"{fact.text} {fact.value.amount}" if fact.value else fact.text)
        if key not in self._mentions:
            self._mentions[key] = self._find(fact.value) if fact.value else find_name(fact, self.task, self.witness)
        return self._mentions[key]

    def whereabouts(self, fact: Fact) -> tuple[dict[Passage, list[Mention]], set[Address]]:
        """The plain mentions of `fact` in each passage, and the pages that they are on."""
        if fact not in self._whereabouts:
            by_passage: dict[Passage, list[Mention]] = {}
            for mention in self.mentions(fact):
                if _identifies(mention, fact):
                    by_passage.setdefault(mention.passage, []).append(mention)
            addresses = {address for passage in by_passage for address in self.witness.addresses[passage]}
            self._whereabouts[fact] = by_passage, addresses
        return self._whereabouts[fact]

    def pages_about(self, fact: Fact) -> set[Address]:
        """The pages whose title or address has `fact`."""
        titles = (passage for passage in self.whereabouts(fact)[0] if passage.source in ("title", "url"))
        return {address for passage in titles for address in self.witness.addresses[passage]}

    def is_about_it_unnamed(self, name: Fact, passage: Passage) -> bool:
        """Whether a search for `name` gave `passage`, which need not then say whom it is about, and does not."""
        return passage not in self.whereabouts(name)[0] and self.witness.searched_for(name.text, passage)

    def peers(self, value: Value, passage: Passage) -> list[Mention]:
        """The values in `passage` that could stand in the place of `value`, in order."""
        role = _role(value)
        key = (passage, sort_of(value))

        def is_peer(other: Value) -> bool:
            if role == "year" and other.kind == "date":
                return other.date_parts[0] > 0
            if _role(other) != role or (role == "count" and STREET.match(passage.plain, other.end)):
                return False
            return role != "money" or comparable(value, other)

        if key not in self._peers:
            self._peers[key] = self.witness.values(passage, is_peer)
        return self._peers[key]

    def _find(self, value: Value) -> list[Mention]:
        return self._like(value, self.witness.values_near(value)) or self._like(value, spaced_out(value, self.witness))

    @staticmethod
    def _like(value: Value, mentions: Iterable[Mention]) -> list[Mention]:
        return [
            mention if how == "same" else replace(mention, likeness=how)
            for mention in mentions
            if mention.value and (how := likeness(value, mention.value))
        ]


def _identifies(mention: Mention, fact: Fact) -> bool:
    if fact.value:
        return mention.likeness == "same" or fact.value.kind in ("rating", "date")
    if not FIGURE.search(mention.passage.plain, max(0, mention.start - 20), mention.start):
        return True
    values = mention.passage.values  # a name inside a value is its unit: the Swiss in "432 Swiss francs"
    at = bisect_left(values, mention.end, key=attrgetter("end"))
    return at == len(values) or values[at].start >= mention.start


def sort_of(value: Value) -> str:
    """Values of one sort are each other's peers."""
    return _role(value) + value.unit * (value.kind == "money")


def _role(value: Value) -> str:
    """The kind of a value, with plain numbers told apart by their looks."""
    if value.kind != "number":
        return value.kind
    if value.step < 1:
        return "rating" if value.amount <= 10 and value.step == 0.1 else "decimal"
    return "year" if 1500 <= value.amount <= 2100 and value.end - value.start == 4 else "count"
