"""Builds regular expressions from lists of words."""

import re
from collections.abc import Iterable
from itertools import groupby


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for the longest of `phrases` that fits. Common starts are written once, so that it fails quickly."""
    ordered = sorted(set(phrases))
    branches = [
        (r"\s" if first == " " else re.escape(first)) + any_of(phrase[1:] for phrase in group)
        for first, group in groupby(filter(None, ordered), key=lambda phrase: phrase[0])
    ]
    return f"(?:{'|'.join(branches)}){'?' * ('' in ordered)}" if branches else ""
