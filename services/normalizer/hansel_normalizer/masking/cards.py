"""Payment card numbers, told from the ids and totals that are just as long."""

import re
from collections.abc import Iterator

from hansel_normalizer.masking.secret import Secret

# Folding turns a no-break space or a typeset dash into "?".
_DIGITS_AS_ZERO = bytes.maketrans(b"123456789+-?", b"000000000   ")
_CANDIDATE = re.compile(
    r"[2-6](?<![\d][2-6])\d{3}(?:\d{9,15}|([ +\u00a0\u2009\u202f\u2011\u2013-]|%20)"
    r"(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5}))(?!\d|[.,-]\d|[A-Za-z])",
    re.ASCII,
)
_ISSUED = re.compile(r"(?:4\d{3}|5[1-5]\d\d|2[2-7]\d\d|35\d\d|6011|6[245]\d\d)\d{12}|3[47]\d{13}|3[068]\d{12}")
_CARD_NEARBY = re.compile(r"card|visa|amex|credit|debit|karte|carte|tarjeta|\b(?:cc|pan)(?:\b|_|num)", re.IGNORECASE)
_ID_BEFORE = re.compile(
    r"(?:[/=#_.\w-]|(?<![a-z])(?:id|order|tracking|ref|reference|sku|item|isbn|imei|serial|invoice|booking|account|parcel)"
    r"(?: ?(?:no|number|id|code))?(?: is)?[\s\"':#.]{0,4})\Z",
    re.IGNORECASE,
)


def is_card(text: str) -> bool:
    """Whether `text` has an issuer's prefix, that issuer's length, and the right check digit."""
    digits = re.sub(r"%20|[\s+\u2011\u2013-]", "", text)
    if not (digits.isascii() and _ISSUED.fullmatch(digits)):
        return False
    doubled = (sum(divmod(int(digit) * 2, 10)) for digit in digits[-2::-2])
    return (sum(map(int, digits[::-2])) + sum(doubled)) % 10 == 0


def find_cards(text: str, folded: bytes) -> Iterator[Secret]:
    digits = folded.translate(_DIGITS_AS_ZERO)
    if b"0" * 14 not in digits and b"0000 0000" not in digits and b"0000%" not in digits:
        return
    for found in _CANDIDATE.finditer(text):
        before = text[max(0, found.start() - 40) : found.start()]
        # One long id in ten has a right check digit by chance, so what stands before the number decides.
        if is_card(found[0]) and (_CARD_NEARBY.search(before) or not _ID_BEFORE.search(before)):
            yield Secret("card", *found.span())
