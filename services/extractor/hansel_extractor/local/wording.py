"""Puts words from a page into the engine's own sentences."""

from collections.abc import Sequence


def shortened(text: str, length: int) -> str:
    """`text` on one line, cut between words if it is longer than `length`."""
    text = " ".join(text[: 4 * length].split())
    if len(text) <= length:
        return text
    return (text[:length].rpartition(" ")[0] or text[: length - 1]).rstrip(" ,;:-|") + "…"


def quoted(text: str) -> str:
    return f"“{shortened(text, 60)}”"


def listed(parts: Sequence[str]) -> str:
    """The parts as in "a, b and c"."""
    return " and ".join([", ".join(parts[:-1]), parts[-1]]) if len(parts) > 1 else "".join(parts)


def some_of(texts: Sequence[str]) -> str:
    """Up to three of these facts in quotes, and how many more there are. A bare "2" or a lone word says the least."""
    distinct = list(dict.fromkeys(texts))
    telling = [text for text in distinct if len(text) > 2 and (len(distinct) <= 3 or not text.isalpha())]
    shown = (telling or distinct)[:3]
    rest = len(distinct) - len(shown)
    return listed([*map(quoted, shown), *([f"{rest} more"] if rest else [])])
