"""Keys and tokens that their issuers give a form of their own."""

import re
import string
from collections.abc import Iterator

from hansel_normalizer.masking.secret import Secret, looks_random

_KEY = re.compile(
    r"""(?P<api_key>
          (?<![/])(?:sk|xox[a-z]|glpat|xai|tvly|pplx|pypi|fc)-[\w-]{20,}+
        | (?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9+/=]{16,}+
        | (?:gh[pousr]|github_pat|hf|gsk|npm|shpat|dop_v1)_\w{30,}+
        | A[KS]IA[A-Z0-9]{16}\b
        | AIza[\w-]{30,}+
        | SG\.[\w-]{20,}+\.[\w-]{30,}+
    ) | (?P<token>eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*+ | ya29\.[\w.-]{20,}+)""",
    re.VERBOSE | re.ASCII,
)
_WORD_BYTES = f"{string.ascii_lowercase}{string.digits}_-.".encode()
_WORDS_AS_W = bytes(ord("w") if byte in _WORD_BYTES else ord(" ") for byte in range(256))
_LONG_WORD = b"w" * 20


def find_keys(text: str, folded: bytes) -> Iterator[Secret]:
    """Every key is a long word, so only the starts of those are looked at."""
    words = folded.translate(_WORDS_AS_W)
    start = words.find(_LONG_WORD)
    while start >= 0:
        # An escape such as `%3D` or `\n` runs into the word after it.
        start += {"%": 2, "\\": 1}.get(text[start - 1 : start], 0)
        found = _KEY.match(text, start)
        if (
            found
            and found.lastgroup
            and (looks_random(found[0]) or found[0].startswith(("AKIA", "ASIA", "AIza", "sk_", "gh")))
        ):
            yield Secret(found.lastgroup, *found.span())
        end = words.find(b" ", start)
        start = words.find(_LONG_WORD, end) if end >= 0 else -1
