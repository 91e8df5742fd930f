"""Reads an answer given as JSON, or as a Python literal, keeping the place of each field."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from hansel.contracts.base import storable
from hansel_extractor.local.claims.claim import Statement

_STRING = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?"""
_TOKEN = re.compile(rf"(?P<string>{_STRING})(?P<colon>\s*+:)?|(?P<number>-?\d[\d.]*+)|(?P<open>[{{\[])|[}}\]]")
_BOOKKEEPING = frozenset({"success", "status", "confidence", "reasoning", "thought", "error", "steps_taken"})


@dataclass(slots=True)
class _Scope:
    is_object: bool
    key: str
    subject: Statement | None
    is_named: bool = False


def record_statements(answer: str, start: int, end: int) -> Iterator[Statement]:
    """Each string and number, labelled with its key. An object's first string says what its other fields are about."""
    scopes = [_Scope(False, "", None)]
    for token in _TOKEN.finditer(answer, start, end):
        scope = scopes[-1]
        if token["open"]:
            scopes.append(_Scope(token["open"] == "{", scope.key, scope.subject))
        elif token["colon"]:
            scope.key = _decoded(token["string"])
        elif not (token["string"] or token["number"]):
            scopes = scopes[:-1] or scopes
        elif scope.key.lower() not in _BOOKKEEPING:
            text, inset = (_decoded(token[0]), 1) if token["string"] else (token[0], 0)
            label = re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", scope.key)
            statement = Statement(text, token.start() + inset, token.end() - inset, scope.subject, label, listed=True)
            if scope.is_object and not scope.is_named and any(map(str.isalpha, text)):
                scope.subject, scope.is_named = statement, True
            if text.strip():
                yield statement


def _decoded(literal: str) -> str:
    try:
        return storable(str(json.loads(literal)))
    except ValueError:
        return literal[1:-1]
