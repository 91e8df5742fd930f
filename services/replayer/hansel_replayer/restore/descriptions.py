"""Reads what a log says of an element, however it was printed, into what the element is called."""

import html
import re
from dataclasses import dataclass, field

from hansel.contracts.trajectory import Action, Target

_INDEX = re.compile(r"^\s*(?:- )?(?:\*?\[\w{1,8}\]\*?|\w{1,8}\[:\]|uid=\w+|\d+:)\s*")
_TAG = re.compile(r"<([a-zA-Z][\w-]*)\s*(.*)", re.DOTALL)
_ATTRIBUTE = re.compile(r"""([\w:-]+)=(?:"([^"]*)"?|'([^']*)'?|((?:(?! [\w-]+=| ?/?>).)*))""", re.DOTALL)
_ATTRIBUTES = re.compile(r"""(?:"[^"]*"|[^>])*""")
_TREE_LINE = re.compile(r"""\[?(\w+)\]? (?:"(.*?)"|'(.*)')(?:[ :]|$)""", re.DOTALL)
_BRACKETED = re.compile(r"\[(\w+)\]\s+(.+?)(?:\s*->.*)?$", re.DOTALL)
_LOCATOR = re.compile(r"""get_?by_?(\w+)\(\s*(['"])(.*?)\2(?:.*?name\s*[:=]\s*(['"])(.*?)\4)?""", re.IGNORECASE)
_PROSE = re.compile(
    r"(?:the )?(.+?) (button|link|tab|checkbox|option|dropdown|menu|field|input|box|icon)", re.IGNORECASE
)
_IMAGE = re.compile(r'\[img - alt="([^"]*)"?\]?')
_MARKUP = re.compile(r"</?[a-zA-Z][^>]*>?|/>$")
_NAMING = ("aria-label", "placeholder", "title", "alt")
_IDENTIFYING = ("id", "name", "type", "value", "href")
_ROLES = frozenset({
    "button", "link", "checkbox", "radio", "switch", "tab", "option", "menuitem", "combobox", "listbox", "textbox",
    "searchbox", "spinbutton", "slider", "gridcell", "columnheader",
})  # fmt: skip
_NOT_NAMES = _ROLES | {"true", "false", "text", "submit"}
_CUT_AT = 90


@dataclass
class Wanted:
    """The clues to one element. A logged index is never among them."""

    role: str | None = None
    tag: str | None = None
    selector: str | None = None
    names: list[str] = field(default_factory=list)
    """Its label, text and so on. One that ends in an ellipsis was cut short."""
    attributes: dict[str, str] = field(default_factory=dict)

    @property
    def is_blank(self) -> bool:
        return not (self.role or self.tag or self.selector or self.names or self.attributes)


def wanted(target: Target | None) -> Wanted:
    """Every clue in `target`."""
    if target is None:
        return Wanted()
    clues = _parse((target.description or "")[:2000])
    clues.role = (target.role or "").lower() or clues.role
    clues.selector = target.selector or None
    names = (" ".join(name.split()) for name in [target.name or "", *clues.names])
    clues.names = list(dict.fromkeys(name + "…" * (len(name) > _CUT_AT) for name in names if name))
    return clues


def describe(action: Action) -> str:
    """`action` in a few words, for a report."""
    clues = wanted(action.target)
    name = f'"{clues.names[0][:80]}"' if clues.names else (clues.selector or clues.attributes.get("name", ""))[:80]
    element = " ".join(filter(None, [clues.role or clues.tag, name]))
    value = (
        f'"{action.value[:80]}"' if action.value and action.type in ("select", "press", "navigate", "scroll") else ""
    )
    return " ".join(filter(None, [action.type, value, "in" if value and element else "", element]))


def _parse(description: str) -> Wanted:
    if (bracketed := _BRACKETED.match(description)) and bracketed[1].lower() in _ROLES:
        return Wanted(role=bracketed[1].lower(), names=[bracketed[2].strip("'\"")])
    description = _INDEX.sub("", description).removeprefix("- ").strip()
    if tag := _TAG.match(description):
        return _parse_element(tag[1].lower(), tag[2])
    if locator := _LOCATOR.search(description):
        if locator[1].lower() == "role":
            return Wanted(role=locator[3], names=[locator[5] or ""])
        return Wanted(names=[locator[3]])
    if line := _TREE_LINE.match(description):
        return Wanted(role=line[1].lower() if line[1].lower() in _ROLES else None, names=[line[2] or line[3] or ""])
    prose = _PROSE.fullmatch(description)
    return Wanted(names=[description, prose[1].strip("'\"") if prose else ""])


def _parse_element(tag: str, rest: str) -> Wanted:
    named = bool(re.match(r"(?:[\w:-]+ )*?[\w:-]+=", rest))
    head = match[0] if named and (match := _ATTRIBUTES.match(rest)) else rest.partition(">")[0]
    body = _MARKUP.sub(" ", rest[len(head) + 1 :].strip())
    clues = Wanted(tag=tag, names=[html.unescape(_IMAGE.sub(r" \1 ", body))])
    head = head.removesuffix("/").strip()
    if named:
        found = {
            m[1].lower().replace("_", "-"): html.unescape(m[2] or m[3] or m[4] or "") for m in _ATTRIBUTE.finditer(head)
        }
        found.setdefault("type", found.get("element-type", ""))
        clues.role = found.get("role")
        clues.names += [found.get(name, "") for name in _NAMING]
        clues.attributes = {name: found[name] for name in _IDENTIFYING if found.get(name)}
        if clues.attributes.get("type") in ("submit", "button"):
            clues.names.append(found.get("value", ""))
    else:
        # browser-use prints the values of attributes without their names.
        values = head.split(";")
        clues.role = next((value for value in values if value in _ROLES), None)
        clues.names += [value for value in values if value not in _NOT_NAMES]
    return clues
