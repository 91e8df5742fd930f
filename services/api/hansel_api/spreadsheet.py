"""CSV that a spreadsheet opens as text, whatever a web page or an agent wrote in it."""

import csv
import io
import json
import re
from collections.abc import Iterable

BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads UTF-8 as its local code page."""

# Where a semicolon is the separator, or quotes are not honoured, a cell also starts after one of these characters.
_STARTS_A_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[-=+@－＝＋＠])|^(?=[\t\r\n])""")


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    """Takes the values that JSON has."""
    lines = io.StringIO()
    csv.writer(lines).writerows([_cell(value) for value in row] for row in rows)
    return lines.getvalue()


def _cell(value: object) -> object:
    match value:
        case str():
            return _STARTS_A_FORMULA.sub("'", value)
        case list():
            return _cell(" ".join(value))
        case dict() | bool():
            return _cell(json.dumps(value, ensure_ascii=False))
    return value
