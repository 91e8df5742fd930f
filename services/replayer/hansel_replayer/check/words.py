"""Text as words that compare equal despite case, accents, spacing, punctuation and the slips of OCR."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import accumulate

from rapidfuzz.distance import LCSseq

Run = tuple[int, int]
"""The index of a first word, and of the word after the last."""

_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(
    rf"[{_UNSPACED}]"
    r"|(?:(?<![\w%])[-−](?=\d))?"  # A minus sign, which a hyphen between two words is not.
    rf"(?:[^\W_{_UNSPACED}]|[\u0300-\u036f\u00ad]|(?:(?<=\d)|(?<=\dO))[.,:](?=\d|O\d|OO\b))+"
    r"|[$€£¥₹₩%]"
)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_LOOK_ALIKES = str.maketrans({"0": "o", "1": "l", "i": "l", "−": "-", "\u00ad": None})


@lru_cache(maxsize=50_000)
def _key(word: str) -> str:
    letters = (letter for letter in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(letter))
    return _THOUSANDS.sub("", "".join(letters)).translate(_LOOK_ALIKES).replace("rn", "m").replace("vv", "w")


class Words:
    """The words of `text`, each with its place in it."""

    def __init__(self, text: str) -> None:
        matches = [match for match in _WORD.finditer(text) if _key(match[0])]
        self.text = text
        self.keys = [_key(match[0]) for match in matches]
        self.spans = [match.span() for match in matches]
        self._joined = "".join(self.keys)
        self._edges = [0, *accumulate(map(len, self.keys))]

    def __len__(self) -> int:
        return len(self.keys)

    def find(self, keys: list[str], open_ended: bool = False, limit: int = 200) -> list[Run]:
        """The runs of whole words that spell `keys`, wherever the spaces fall. An `open_ended` run may end mid-word."""
        needle, found = "".join(keys), list[Run]()
        at = self._joined.find(needle) if needle else -1
        while at >= 0 and len(found) < limit:
            first, last = bisect_right(self._edges, at) - 1, bisect_left(self._edges, at + len(needle))
            if self._edges[first] == at and (open_ended or self._edges[last] == at + len(needle)):
                found.append((first, last))
            at = self._joined.find(needle, at + 1)
        return found

    def span(self, first: int, last: int) -> tuple[int, int]:
        """The offsets in the text of words `first` up to `last`."""
        return self.spans[first][0], self.spans[last - 1][1]

    def is_number(self, index: int) -> bool:
        start, end = self.spans[index]
        return any(character.isdigit() for character in self.text[start:end])

    def starts_line(self, index: int) -> bool:
        return not 0 < index < len(self) or "\n" in self.text[self.spans[index - 1][1] : self.spans[index][0]]

    def line_around(self, first: int, last: int, reach: int) -> Run:
        """Words `first` up to `last`, widened to the ends of their lines but by no more than `reach` each way."""
        start = next(i for i in range(first, -1, -1) if self.starts_line(i) or i == first - reach)
        return start, next(i for i in range(last, len(self) + 1) if self.starts_line(i) or i == last + reach)


def resemblance(logged: str, today: str) -> float:
    """The share of the logged words that today's text shows in the same order."""
    before, after = Words(logged[:40_000]).keys, Words(today[:80_000]).keys
    return LCSseq.similarity(before, after) / len(before) if before else 1.0


def same_order(logged: str, today: str) -> bool:
    """Whether today's text lists what the log did and nothing between, in the same order."""
    before, after = Words(logged[:40_000]), Words(today[:80_000])
    lines = [line for text in before.text.splitlines() if len(line := Words(text).keys) > 1]
    places = [found[0][0] for line in lines if len(found := after.find(line, limit=2)) == 1]
    return (
        places == sorted(places)
        and resemblance(logged, today) > 0.9
        and abs(len(after) - len(before)) <= len(before) / 10
    )
