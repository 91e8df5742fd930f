"""Actions that a log gives as a phrase: `Click [5]`, `Type "tent"`, `<button> -> CLICK`, `I clicked 'Next'.`"""

import re
from collections.abc import Iterator

from hansel.contracts.trajectory import Target
from hansel_normalizer.transcript.events import Call

_LONGEST = 100_000

# Each phrase's named groups are the arguments of the call. `name` and `markup` describe its target.
_PHRASES = (
    ("final_answer", r"(?:ANSWER[;:] ?|(?:finish|stop) ?\[(?=.*\]$))(?P<answer>.*)"),
    ("navigate", r"(?:navigate to|go ?to|open|visit) ?\[?(?P<url>https?://[^\s\]]+)\]?.*"),
    ("navigate", r"I typed '(?P<url>[^ ]*)' into the browser address bar\.?"),
    ("search", r"I typed '(?P<query>.*)' into the browser (?:search|address) bar\.?|search ?\[(?P<input>.*)\]"),
    ("back", r"(?:navigate|go)[ _]?back\.?|I clicked the browser back button\.?"),
    (
        "type_and_enter",
        r"type \[?(?P<index>\w+)\]?; ?(?P<text>.*)|I typed '(?P<value>.*)' into '(?P<name>.{0,2000})'\.?",
    ),
    ("type_and_enter", r"type \[(?P<index>\w+)\] \[(?P<text>.*?)\](?: \[1\])?(?<! \[0\])|I input '(?P<value>.*)'\.?"),
    ("type", r'type \[(?P<index>\w+)\] \[(?P<text>.*)\] \[0\]|type "(?P<value>.*)"'),
    ("click", r"click \[?(?P<index>\d+)\]?.*|(?:double.)?click at \((?P<x>\d+), ?(?P<y>\d+)\).*"),
    ("click", r"I clicked (?:'(?P<name>.*)'|the control)\.?"),
    ("press", r"press \[?(?P<key>[\w+]+)\]?"),
    ("scroll", r"scroll \(delta_x=-?\d+, delta_y=(?P<delta_y>-?\d+)\)"),
    ("scroll", r"(?:I )?scroll(?:ed)?\b.{0,300}?\b(?P<direction>up|down)\b.*"),
    ("wait", r"wait\b.{0,40}|I am waiting .*"),
    ("lookup", r"lookup ?\[(?P<keyword>.*)\]"),
    ("hover", r"hover\b.{0,40}|I hovered .*"),
    ("navigate", r"google"),
)
_ELEMENT_ACTION = re.compile(r"(?P<markup>.{0,5000}?) -> (?P<verb>[A-Z_ ]{3,20}\b):? ?(?P<value>.*)", re.DOTALL)


def read_phrase(phrase: str) -> Iterator[Call]:
    """The calls that `phrase` describes; none if it is not understood."""
    phrase = phrase.strip()[:_LONGEST]
    for name, pattern in _PHRASES:
        if found := re.fullmatch(pattern, phrase, re.IGNORECASE | re.DOTALL):
            yield from _calls(
                name, {key: value for key, value in found.groupdict().items() if value is not None}, phrase
            )
            return
    if found := _ELEMENT_ACTION.fullmatch(phrase):
        value = found["value"].strip() or None
        if found["markup"].startswith(("http://", "https://")):
            yield Call("navigate", {"url": found["markup"]})
        else:
            yield Call(found["verb"].strip().lower(), {"value": value}, target=Target(description=found["markup"]))


def _calls(name: str, arguments: dict[str, str], phrase: str) -> Iterator[Call]:
    if "answer" in arguments:
        bracketed = phrase.endswith("]") and (phrase[0] in "fFsS" or arguments["answer"].startswith("["))
        arguments["answer"] = arguments["answer"].removeprefix("[")[:-1] if bracketed else arguments["answer"]
    if name == "navigate" and not arguments:
        arguments["url"] = "https://www.google.com/"
    label = arguments.pop("name", None)
    if name == "type_and_enter":
        yield Call("type", {**arguments, "submit": True}, target=Target(name=label) if label else None)
    else:
        yield Call(name, arguments, target=Target(name=label) if label else None)
