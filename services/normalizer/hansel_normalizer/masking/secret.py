"""A secret's place in a text, and the tests that tell a secret from ordinary words."""

import re
from dataclasses import dataclass

from hansel.contracts.trajectory import MASK

_SLUG = re.compile(r"(?:[A-Za-z][a-z]*|[A-Z]+|\d{1,6})(?:[-_.+/](?:[a-z]+|[A-Z]+|\d{1,6}))+")
_PLACEHOLDER = re.compile(
    r"[\W_]+|x+|true|false|null|none|undefined|required|optional|str|string|password|\d{1,2}(?:[-+]\d{0,3}|-[a-z]+)?"
    r"|(?:your|my)[a-z_-]*(?:key|token|secret|password|here)|[<{\[].*|\$\{.*|(?-i:\$[A-Z_]+)|(?:os|process|self)\..*"
    r"|[a-z_.]+\(.*",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Secret:
    kind: str
    start: int
    end: int
    replacement: str = MASK


def is_filled_in(value: str) -> bool:
    """Whether `value` is a real one, and not bullets, a placeholder in documentation, or code."""
    return not _PLACEHOLDER.fullmatch(value)


def looks_random(value: str, shortest: int = 16) -> bool:
    """Whether `value` is more like a generated token than like a word, a number or a slug."""
    if len(value) < shortest or _SLUG.fullmatch(value):
        return False
    return bool(re.search(r"\d", value) and re.search("[A-Za-z]", value)) or len(re.findall("[a-z][A-Z]", value)) > 4


def could_be_password(value: str) -> bool:
    """Whether a word that follows "password" in prose is one, and not the rest of the sentence."""
    return len(value) >= 4 and bool(re.search(r"[\d@#$%^&*_+=]|[a-z][A-Z]|!.", value)) and is_filled_in(value)


def folded(text: str) -> bytes:
    """`text` in lower case at one byte a character: its offsets hold, and it is searched several times faster."""
    return text.encode("ascii", "replace").lower()
