"""Results go to standard output; progress and errors go to standard error."""

import re

from rich.console import Console
from rich.text import Text

EXIT_MATCHED = 1
EXIT_UNUSABLE = 2

# Markup and emoji codes are off, so that text from a log is never read as a style.
stdout = Console(markup=False, emoji=False, highlight=False)
stderr = Console(markup=False, emoji=False, highlight=False, stderr=True)

_STEERS_A_TERMINAL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """`text` without escape sequences' triggers and direction overrides."""
    return _STEERS_A_TERMINAL.sub("", text)


def complain(message: str) -> None:
    stderr.print(Text.assemble(("error: ", "bold red"), printable(message)), soft_wrap=True)


def warn(message: str) -> None:
    stderr.print(Text.assemble(("warning: ", "bold yellow"), printable(message)), soft_wrap=True)
