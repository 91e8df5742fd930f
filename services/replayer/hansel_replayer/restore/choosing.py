"""Chooses, among the elements on today's page, the one that a logged action meant."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from hansel_replayer.restore.descriptions import Wanted

_KINDRED_ROLES = (
    {"textbox", "searchbox", "combobox", "spinbutton"},
    {"combobox", "listbox", "button"},
    {"button", "link", "tab", "menuitem", "option", ""},
    {"checkbox", "switch", "radio", "menuitemcheckbox", "menuitemradio"},
)
# One of these has the same words as the only control inside it, but a click on its middle may miss that control.
_CONTAINING_ROLES = frozenset({
    "", "search", "form", "navigation", "group", "toolbar", "region", "main", "banner", "contentinfo", "complementary",
    "dialog", "list", "listitem", "menu", "tablist", "tabpanel", "presentation", "none",
})  # fmt: skip
_POSITIONAL = re.compile(r":nth-|:first-|:last-|nth=|\[\d+\]")
_COUNT = re.compile(r"\(\s*[\d.,]+\s*\)|(?<=\bshow )[\d.,]+|[\d.,]+(?= results?\b)", re.IGNORECASE)
_EXACT, _CLOSE, _PARTIAL = 100, 80, 60
_STABLE_SELECTOR = 55


@dataclass(frozen=True)
class Candidate:
    """An element, as `candidates` in targets.js describes it."""

    frame: int
    index: int
    tag: str
    role: str
    names: list[str]
    attributes: dict[str, str]
    href: str
    selected: bool
    """The logged selector finds it."""
    editable: bool
    focused: bool
    within: list[int]
    """The indexes of the candidates that contain it, or that it labels."""


def best_candidates(clues: Wanted, kind: str, candidates: Sequence[Candidate], leads_to: str = "") -> list[Candidate]:
    """The different elements that fit `clues` equally well, for an action of that `kind`. More than one is ambiguous.

    `leads_to` is the address that the action led to, if it left the page.
    """
    if clues.is_blank:
        return _unnamed(kind, candidates)
    scored = [(score, c) for c in candidates if (score := _score(clues, kind, c, leads_to))]
    top = max((score for score, _ in scored), default=0)
    tied = [candidate for score, candidate in scored if score == top]
    places = {(candidate.frame, candidate.index) for candidate in tied}
    outermost = [c for c in tied if not any((c.frame, outer) in places for outer in c.within)]
    links = {candidate.href for candidate in outermost}
    return outermost[:1] if len(links) == 1 and re.match(r"http[^#]*(#.+)?$", links.pop()) else outermost


def is_positional(selector: str | None) -> bool:
    """Whether `selector` counts siblings, and so finds another element once their order changes."""
    return bool(selector and _POSITIONAL.search(selector))


def name_fit(logged: str, today: str) -> int:
    """How well two names agree, from 0 to 100. Their numbers must, except for a count of results."""
    cut_short = logged.endswith(("…", "..."))
    first, second = _plain(logged), _plain(today)
    if first.replace(" ", "") == second.replace(" ", ""):
        return _EXACT if first or logged.strip() == today.strip() else 0
    first, second = _plain(_COUNT.sub("", logged)), _plain(_COUNT.sub("", today))
    if not first or not second:
        return 0
    if first == second or (cut_short and len(first) > 12 and second.startswith(first.rpartition(" ")[0] or first)):
        return _CLOSE
    if fuzz.ratio(first, second) >= 93 and re.findall(r"\d+", first) == re.findall(r"\d+", second):
        return _CLOSE - 10
    if first == _plain(today.partition(":")[0]):
        return _PARTIAL  # A control that shows its value, as in "Sort: Newest".
    shorter, longer = sorted((first, second), key=len)
    # A card's name runs on into its price and rating, while "Price" is no match for "Price alerts by e-mail".
    long_enough = len(shorter) >= len(longer) / 2 or len(shorter.split()) >= 3
    return _PARTIAL if long_enough and f"{longer} ".startswith(f"{shorter} ") else 0


def _plain(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name.casefold()))


def _score(clues: Wanted, kind: str, candidate: Candidate, leads_to: str) -> int:
    fits = [max((name_fit(logged, name) for name in candidate.names), default=0) for logged in clues.names]
    agreeing = {name for name, value in clues.attributes.items() if _has_attribute(candidate, name, value)}
    # A bare value in a description may be the element's `name` or `id` attribute.
    keyed = bool(agreeing & {"id", "name", "href"}) or any(
        candidate.attributes[key] in clues.names for key in ("id", "name") if clues.tag == candidate.tag
    )
    stable = candidate.selected and not is_positional(clues.selector)
    if clues.names:
        identity = max(*fits, _STABLE_SELECTOR * (keyed or (stable and "#" in (clues.selector or ""))))
    else:
        only_kind = not clues.selector and not {"id", "name", "href"} & clues.attributes.keys()
        of_kind = clues.role == candidate.role or clues.tag == candidate.tag
        identity = _STABLE_SELECTOR * (keyed or candidate.selected or (only_kind and of_kind))
    if not identity or not _role_fits(clues, kind, candidate):
        return 0
    return (
        identity
        + 3 * sum(fit >= _CLOSE for fit in fits)
        + 3 * len(agreeing)
        + 12 * (stable or keyed)
        + 8 * (clues.role == candidate.role or clues.tag == candidate.tag)
        + 8 * bool(leads_to and candidate.href == leads_to)
        + 6 * _suits(kind, candidate)
    )


def _has_attribute(candidate: Candidate, name: str, value: str) -> bool:
    if name != "href":
        return candidate.attributes.get(name) == value
    return len(value) > 1 and (
        value[:-3] in candidate.href if value.endswith("...") else candidate.href.endswith(value)
    )


def _role_fits(clues: Wanted, kind: str, candidate: Candidate) -> bool:
    if kind == "type" and candidate.role in ("link", "button") and not candidate.editable:
        return False
    known = any(clues.role in family for family in _KINDRED_ROLES) and clues.role is not None
    return not known or any({clues.role, candidate.role} <= family for family in _KINDRED_ROLES)


def _suits(kind: str, candidate: Candidate) -> bool:
    if kind in ("type", "press", "search"):
        return candidate.editable
    if kind == "select":
        return candidate.role in ("combobox", "listbox")
    return candidate.role in _KINDRED_ROLES[3] if kind == "check" else candidate.role not in _CONTAINING_ROLES


def _unnamed(kind: str, candidates: Sequence[Candidate]) -> list[Candidate]:
    """Some logs say what was typed and not where. That is the focused field, the search box, or the only field."""
    fields = [candidate for candidate in candidates if _suits(kind, candidate)]
    searches = [c for c in fields if c.role == "searchbox" or "search" in " ".join(c.names).lower()]
    return [field for field in fields if field.focused] or searches or fields
