"""Results go to standard output; progress and errors go to standard error."""

import re
import sys

from rich.console import Console
from rich.text import Text

EXIT_MATCHED = 1
EXIT_UNUSABLE = 2
EXIT_PIPE_CLOSED = 141  # What a shell reports for SIGPIPE.

# Markup and emoji codes are off, so that text from a log is never read as a style.
stdout = Console(markup=False, emoji=False, highlight=False)
stderr = Console(markup=False, emoji=False, highlight=False, stderr=True)

_STEERS_A_TERMINAL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BREAKS_A_LINE = re.compile("[\x7f-\x9f\u2028\u2029]")


def printable(text: str) -> str:
    """`text` without escape sequences' triggers and direction overrides."""
    return _STEERS_A_TERMINAL.sub("", text)


def print_line(json: str) -> None:
    """One line of JSON Lines, in UTF-8 whatever the locale."""
    # JSON may hold these raw, but some readers split lines at them, and terminals obey the C1 controls.
    line = _BREAKS_A_LINE.sub(lambda found: f"\\u{ord(found[0]):04x}", json) + "\n"
    if stdout.is_terminal:
        sys.stdout.write(line)
    else:
        sys.stdout.buffer.write(line.encode())
        sys.stdout.buffer.flush()


def complain(message: str) -> None:
    stderr.print(Text.assemble(("error: ", "bold red"), printable(message)), soft_wrap=True)


def warn(message: str) -> None:
    stderr.print(Text.assemble(("warning: ", "bold yellow"), printable(message)), soft_wrap=True)
