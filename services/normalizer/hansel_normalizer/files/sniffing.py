"""Tells what a file is from its first bytes, and turns any text into UTF-8."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from hansel.errors import BadInputError

HEAD_SIZE = 512
"""Enough of a file to tell what it is."""

_PICTURES = {
    "png": rb"\x89PNG\r\n",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8[79]a",
    "webp": rb"RIFF.{4}WEBP",
}
_ENCODINGS = {
    "utf-8-sig": rb"\xef\xbb\xbf",
    "utf-32": rb"\xff\xfe\0\0|\0\0\xfe\xff",
    "utf-16": rb"\xff\xfe|\xfe\xff",
    "utf-32-le": rb"[\s{\[]\0\0\0",
    "utf-32-be": rb"\0\0\0[\s{\[]",
    "utf-16-le": rb"[\s{\[]\0.\0",
    "utf-16-be": rb"\0[\s{\[]\0",
}
_PACKINGS = {
    "gzip": rb"\x1f\x8b",
    "zip": rb"PK(?:\x03\x04|\x05\x06)",
    "zstd": rb"\x28\xb5\x2f\xfd",
    "tar": rb".{257}ustar[\0 ]",
}
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x1a]")


def _kind(head: bytes, signatures: dict[str, bytes]) -> str | None:
    return next((kind for kind, signature in signatures.items() if re.match(signature, head, re.DOTALL)), None)


def picture_kind(head: bytes) -> str | None:
    return _kind(head, _PICTURES)


def packing(head: bytes) -> str | None:
    return _kind(head, _PACKINGS)


def as_utf8(head: bytes, rest: Iterable[bytes]) -> Iterator[bytes]:
    """The file's text in UTF-8, with no byte-order mark."""
    encoding = _kind(head, _ENCODINGS)
    if encoding:
        return (text.encode() for text in codecs.iterdecode(chain([head], rest), encoding, "replace"))
    if picture_kind(head):
        raise BadInputError("not a run: it is a picture.")
    if _CONTROL.search(head) and not re.match(rb'\s*[{\[][\s{\[]*"', head):
        raise BadInputError("not a run: it is a binary file. Logs are JSON, plain or in a gzip, zip, zstd or tar file.")
    return chain([head], rest)
