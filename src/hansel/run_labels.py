"""A run's labels as commands and routes take them."""

from collections.abc import Iterable

from hansel.errors import BadInputError


def parse_labels(pairs: Iterable[str]) -> dict[str, str]:
    labels = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not key or not equals:
            raise BadInputError(f"A label is written key=value, as in team=housing, and {pair!r} is not.")
        labels[key] = value
    return labels
