"""Reads an answer given as JSON, or as a Python literal, keeping the place of each field."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from hansel.contracts.base import storable
from hansel_extractor.local.claims.claim import Statement
from hansel_extractor.local.claims.sentences import sentence_spans

_STRING = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?"""
_TOKEN = re.compile(rf"(?P<string>{_STRING})(?P<colon>\s*+:)?|(?P<number>-?\d[\d.]*+)|(?P<open>[{{\[])|[}}\]]")
_LINE = re.compile(r"(?<!\\)(?:[^\\]|\\[^n])++")
_KEY_JOINT = re.compile(r"_|(?<=[a-z])(?=[A-Z])")
_LONGEST_KEY = 80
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
            scope.key = _decoded(token["string"][1:-1])
        elif not (token["string"] or token["number"]):
            scopes = scopes[:-1] or scopes
        elif scope.key.lower() not in _BOOKKEEPING:
            yield from _field_statements(token, scope)


def _field_statements(token: re.Match[str], scope: _Scope) -> Iterator[Statement]:
    """One value, sentence by sentence if it is long."""
    label = _KEY_JOINT.sub(" ", scope.key)[:_LONGEST_KEY]
    start, end = (token.start() + 1, token.end() - 1) if token["string"] else token.span()
    for line in _LINE.finditer(token.string, start, end):
        for low, high in sentence_spans(line[0]):
            text = _decoded(line[0][low:high])
            statement = Statement(text, line.start() + low, line.start() + high, scope.subject, label, listed=True)
            if scope.is_object and not scope.is_named and any(map(str.isalpha, text)):
                scope.subject, scope.is_named = statement, True
            yield statement


def _decoded(escaped: str) -> str:
    try:
        return storable(json.loads(f'"{escaped}"'))
    except ValueError:
        return escaped
