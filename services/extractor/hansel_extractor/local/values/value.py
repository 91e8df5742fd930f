"""One value, as read from text."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal[
    "number", "ordinal", "money", "percent", "rating", "date", "time", "age",
    "duration", "length", "area", "mass", "volume", "temperature", "speed", "data",
]  # fmt: skip


@dataclass(eq=False, slots=True)
class Value:
    """A value and where it stands in the text."""

    kind: Kind
    amount: float
    """In seconds, metres, square metres, grams, litres, °C, km/h or bytes. An age ("2 hours ago") is in seconds, a
    time in minutes after midnight, and a date is the number yyyymmdd with zeros for what it leaves out."""
    start: int
    end: int
    unit: str = ""
    """The unit's symbol, the currency's code or sign, or the top of a rating's scale."""
    figure: float | None = None
    """The number as written, before any unit: 2 in "2 miles". None for dates, times and the like."""
    step: float = 0
    """What the last written digit is worth, in the units of `amount`."""
    other: float | None = None
    """A second reading of `amount`, where the spelling allows one: 1.234, 03/04/2025, 6:50."""

    @property
    def readings(self) -> tuple[float, ...]:
        """Every amount that the spelling may mean."""
        return (self.amount,) if self.other is None else (self.amount, self.other)

    @property
    def digits(self) -> int:
        """How many digits of its figure tell it from others."""
        return len(f"{abs(self.figure or self.amount):.10g}".replace(".", "").strip("0"))

    @property
    def grain(self) -> float:
        """What its last digit is worth, not counting the zeros that end a whole figure: 100 for 9,300."""
        steps = str(round(self.amount / self.step)) if self.step >= 1 and self.amount else ""
        return self.step * 10.0 ** (len(steps) - len(steps.rstrip("0")))

    @property
    def date_parts(self) -> tuple[int, int, int]:
        """A date's year, month and day; 0 for a part that it leaves out."""
        return split_date(self.amount)


def split_date(amount: float) -> tuple[int, int, int]:
    """The year, month and day in the number yyyymmdd."""
    return int(amount) // 10_000, int(amount) // 100 % 100, int(amount) % 100
