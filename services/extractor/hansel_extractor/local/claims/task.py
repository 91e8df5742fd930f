"""What the task already says, which an answer may repeat without claiming it."""

from hansel_extractor.local.text.spelling import by_initial, expansion_of, initial_of, misspelt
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
        self._by_initial = by_initial(self.stems)

    def has_word(self, stem: str) -> bool:
        """Whether the task has this word, perhaps misspelt or spelt out."""
        return (
            stem in self.stems
            or (len(stem) in (2, 3) and stem in self._initials)
            or any(misspelt(stem, other) for other in self._by_initial.get(initial_of(stem), ()))
        )

    def has_phrase(self, phrase: str) -> bool:
        """Whether the task has every word of `phrase`."""
        parts = (part for part in phrase.split() if not all(map(self.has_word, content_words(part))))
        is_joined = "".join(fold(phrase).split()) in self.stems
        return (is_joined or all(map(self._spells_out, parts))) and bool(content_words(phrase))

    def _spells_out(self, word: str) -> bool:
        pattern = expansion_of(word)
        return pattern is not None and pattern.search(self.text) is not None

    def has_value(self, value: Value) -> bool:
        """Whether the task states `value`."""
        return any(likeness(value, stated) in ("same", "partial") for stated in self.values)
