"""Cutting text to length."""

from collections.abc import Iterator


def shorten(text: str, length: int) -> str:
    """`text` on one line, in at most `length` characters."""
    line = " ".join(text[: 4 * length].split())
    return line if len(line) <= length else f"{line[: length - 1]}…"


def cut(text: str, length: int) -> Iterator[tuple[int, int]]:
    """Consecutive spans of at most `length` that make up `text`, ending at a line break or a space where they can."""
    start = 0
    while len(text) - start > length:
        halfway, limit = start + length // 2, start + length
        end = text.rfind("\n", halfway, limit) + 1 or text.rfind(" ", halfway, limit) + 1 or limit
        yield start, end
        start = end
    if text:
        yield start, len(text)
