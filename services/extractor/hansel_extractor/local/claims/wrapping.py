"""Takes off what an agent's harness puts around an answer, which would hide its layout and that it is bare."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from hansel.contracts.base import storable

_SOLE_FIELD = re.compile(
    r"""\s*+\{\s*+"(?:(?:final_?)?answer|result|response|output)"\s*+:\s*+"((?:[^"\\]|\\.)*+)"\s*+\}\s*+""",
    re.IGNORECASE,
)
_LABEL = re.compile(
    r"\s*+(?:#{1,6} )?\**+(?:(?:final answer|final|answer)\**+[:;]\**+"
    r"|the (?:final )?answer is\b:?(?! (?:not|that)\b))\s*+",
    re.IGNORECASE,
)
_ENCLOSED = re.compile(r"\s*+(?:<answer>\s*+(.+)</answer>|\$?\\boxed\{(.+)\}\$?)\.?\s*+", re.DOTALL)
_CHARACTER = re.compile(r"\\ud[89ab]\w\w\\ud[c-f]\w\w|\\u\w{4}|\\.|.", re.DOTALL | re.IGNORECASE)


class Unwrapped(NamedTuple):
    text: str
    offsets: Sequence[int]
    """For each position in `text`, its end too, the position in the whole answer."""


def unwrapped(answer: str) -> Unwrapped:
    """The answer without a JSON object of one field, a label such as "Final answer:", tags or a box."""
    text, offsets = _sole_field(answer) or (answer, range(len(answer) + 1))
    label = _LABEL.match(text)
    start, end = label.end() if label and label.end() < len(text) else 0, len(text)
    if enclosed := _ENCLOSED.fullmatch(text, start):
        start, end = enclosed.span(enclosed.lastindex or 0)
    return Unwrapped(text[start:end], offsets[start : end + 1])


def _sole_field(answer: str) -> Unwrapped | None:
    if (field := _SOLE_FIELD.fullmatch(answer)) is None:
        return None
    try:
        text = storable(json.loads(f'"{field[1]}"', strict=False))
    except ValueError:
        return None
    offsets = [*(character.start() for character in _CHARACTER.finditer(answer, *field.span(1))), field.end(1)]
    return Unwrapped(text, offsets) if len(offsets) == len(text) + 1 else None
