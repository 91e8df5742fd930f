"""Numbers, money, measures, dates and times, read from text and compared by meaning."""

from hansel_extractor.local.values.compare import Likeness, comparable, likeness, same_value
from hansel_extractor.local.values.scan import find_values
from hansel_extractor.local.values.value import Kind, Value

__all__ = ["Kind", "Likeness", "Value", "comparable", "find_values", "likeness", "same_value"]
