"""What the task already says, which an answer may repeat without claiming it."""

from hansel_extractor.local.text.spelling import misspelt
from hansel_extractor.local.text.words import content_words, fold, initials
from hansel_extractor.local.values import Value, find_values, likeness

_LONGEST_TASK = 4000


class Task:
    """The words and values of a task."""

    def __init__(self, text: str) -> None:
        self.text = text[:_LONGEST_TASK]
        self.folded = fold(self.text)
        self.values = find_values(self.text, self.folded)
        self.stems = dict.fromkeys(content_words(self.text))
        self._initials = initials(self.text)

    def has_word(self, stem: str) -> bool:
        """Whether the task has this word, perhaps misspelt or spelt out."""
        return (
            stem in self.stems
            or (len(stem) in (2, 3) and stem in self._initials)
            or any(misspelt(stem, other) for other in self.stems)
        )

    def has_phrase(self, phrase: str) -> bool:
        """Whether the task has every word of `phrase`."""
        stems = content_words(phrase)
        return bool(stems) and (all(map(self.has_word, stems)) or "".join(fold(phrase).split()) in self.stems)

    def has_value(self, value: Value) -> bool:
        """Whether the task states `value`."""
        return any(likeness(value, stated) in ("same", "partial") for stated in self.values)
