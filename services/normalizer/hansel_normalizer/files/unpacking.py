"""Opens compressed files and archives, within bounds on what they unpack to."""

import base64
import copy
import errno
import gzip
import io
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath
from typing import IO, Any

from hansel.errors import BadInputError, TooLargeError
from hansel_normalizer import limits
from hansel_normalizer.files.sniffing import HEAD_SIZE, as_utf8, packing, picture_kind
from hansel_normalizer.registry import formats

_CHUNK_SIZE = 256 * 1024
_ZIP_ZSTANDARD = 93


@dataclass(frozen=True)
class Source:
    """One file's text. It must be read before the next source is asked for."""

    name: str
    chunks: Iterator[bytes]
    picture: Callable[[str], str | None] | None = None
    """In a zip file that is one log, gives the picture with that member name as a data URL."""


@dataclass(frozen=True)
class Unopened:
    """A file that could not be opened."""

    name: str
    error: BadInputError


def is_clutter(path: str) -> bool:
    """Whether a path inside a folder or archive is hidden, or something that macOS left there."""
    return any(part == "__MACOSX" or (part.startswith(".") and part != "..") for part in PurePosixPath(path).parts)


@contextmanager
def _damage_as_bad_input() -> Iterator[None]:
    try:
        yield
    except EOFError:
        raise BadInputError("the compressed data is cut off. Copy the file again.") from None
    except (OSError, ValueError, NotImplementedError, zlib.error, zipfile.BadZipFile, tarfile.TarError) as error:
        # A damaged offset ends in EINVAL. Any other number is a fault of this machine, not of the file.
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            raise
        raise BadInputError(f"the file is cut off or damaged ({error}). Copy it again.") from None


class _Reader(io.RawIOBase):
    """A stream over a `read` function, which can look at its first bytes without losing them."""

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read
        self.head = b""
        while len(self.head) < HEAD_SIZE and (more := self._next(HEAD_SIZE - len(self.head))):
            self.head += more
        self._unread = self.head

    def _next(self, size: int) -> bytes:
        with _damage_as_bad_input():
            return self._read(size)

    def read(self, size: int = -1) -> bytes:
        size = size if size >= 0 else _CHUNK_SIZE
        taken, self._unread = self._unread[:size], self._unread[size:]
        return taken or self._next(size)


class Unpacker:
    """Finds the text files in one input. All that it unpacks counts toward one limit."""

    def __init__(self, max_size: int) -> None:
        self._max_size = max_size
        self._unpacked = 0
        self._members = 0

    def sources(self, stream: IO[bytes], name: str) -> Iterator[Source | Unopened]:
        return self._open(stream.read, name, depth=0)

    def _open(
        self, read: Callable[[int], bytes], name: str, depth: int, *, member: bool = False
    ) -> Iterator[Source | Unopened]:
        try:
            reader = _Reader(read)
            kind = packing(reader.head)
            if kind is None:
                if not (member and picture_kind(reader.head)):
                    yield Source(name, as_utf8(reader.read(HEAD_SIZE), iter(reader.read, b"")))
            elif depth >= limits.MAX_ARCHIVE_DEPTH:
                raise TooLargeError(f"archives are nested more than {limits.MAX_ARCHIVE_DEPTH} deep. Unpack it first.")
            else:
                opener = {"gzip": self._gzip, "zstd": self._zstd, "tar": self._tar, "zip": self._zip}[kind]
                with _damage_as_bad_input():
                    yield from opener(reader, name, depth + 1)
        except BadInputError as error:
            yield Unopened(name, error)

    def _counted(self, read: Callable[[int], bytes]) -> Callable[[int], bytes]:
        def counted(size: int) -> bytes:
            data = read(size)
            self._unpacked += len(data)
            self._check_size(self._unpacked)
            return data

        return counted

    def _check_size(self, size: int) -> None:
        if size > self._max_size:
            raise limits.too_large("it unpacks to more than", self._max_size, "HANSEL_MAX_UNPACKED_SIZE")

    def _count_members(self, count: int) -> None:
        self._members += count
        if self._members > limits.MAX_ARCHIVE_MEMBERS:
            raise TooLargeError(f"it holds more than {limits.MAX_ARCHIVE_MEMBERS:,} files. Split the archive.")

    def _gzip(self, reader: Any, name: str, depth: int) -> Iterator[Source | Unopened]:
        # `read1` hands over what came before a cut, where `read` would lose it with the error.
        return self._open(self._counted(gzip.GzipFile(fileobj=reader, mode="rb").read1), name, depth)

    def _zstd(self, reader: Any, name: str, depth: int) -> Iterator[Source | Unopened]:
        import zstandard

        stream = zstandard.ZstdDecompressor().stream_reader(reader, read_across_frames=True)

        def read(size: int) -> bytes:
            try:
                return stream.read(size)
            except zstandard.ZstdError as error:
                raise ValueError(error) from None

        return self._open(self._counted(read), name, depth)

    def _tar(self, reader: Any, name: str, depth: int) -> Iterator[Source | Unopened]:
        with tarfile.open(fileobj=reader, mode="r|") as archive:
            for member in archive:
                self._count_members(1)
                # Links are not followed, and a sparse file could claim any size without holding it.
                plain = member.isfile() and not member.issparse() and not is_clutter(member.name)
                if plain and (content := archive.extractfile(member)):
                    yield from self._open(content.read, f"{name}/{member.name}", depth, member=True)

    def _zip(self, reader: Any, name: str, depth: int) -> Iterator[Source | Unopened]:
        with tempfile.TemporaryFile() as seekable:
            shutil.copyfileobj(reader, seekable)
            with zipfile.ZipFile(seekable) as archive:
                self._count_members(len(archive.infolist()))
                self._check_size(self._unpacked + sum(member.file_size for member in archive.infolist()))
                names = sorted({member.filename for member in archive.infolist() if member.filename[-1:] != "/"})
                names = [member for member in names if not is_clutter(member)]
                claimed = next(filter(None, (known.members(names) for known in formats())), None)
                picture = partial(self._picture, archive) if claimed else None
                for member in claimed or names:
                    for found in self._zip_member(archive, member, f"{name}/{member}", depth):
                        yield Source(found.name, found.chunks, picture) if isinstance(found, Source) else found
                    if self._unpacked > self._max_size:
                        return

    def _zip_member(self, archive: zipfile.ZipFile, member: str, name: str, depth: int) -> Iterator[Source | Unopened]:
        try:
            with _damage_as_bad_input(), _open_member(archive, member) as content:
                yield from self._open(self._counted(content.read), name, depth, member=True)
        except BadInputError as error:
            yield Unopened(name, error)

    def _picture(self, archive: zipfile.ZipFile, member: str) -> str | None:
        try:
            with _damage_as_bad_input(), _open_member(archive, member) as content:
                data = self._counted(content.read)(limits.MAX_PICTURE_SIZE + 1)
        except (KeyError, BadInputError):
            return None
        kind = picture_kind(data) if len(data) <= limits.MAX_PICTURE_SIZE else None
        return f"data:image/{kind};base64,{base64.b64encode(data).decode()}" if kind else None


def _open_member(archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    member = archive.getinfo(name)
    if member.flag_bits & 1:
        raise BadInputError("it is encrypted. Unpack the archive first.")
    if member.compress_type == _ZIP_ZSTANDARD:
        # zipfile knows zstd only from Python 3.14. Read as if stored, the member is a zstd file like any other.
        member = copy.copy(member)
        member.compress_type, member.file_size = zipfile.ZIP_STORED, member.compress_size
        del member.CRC
    elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # zipfile unpacks bzip2 and LZMA with no bound on memory.
        raise BadInputError("it is packed with a method other than deflate. Unpack the archive first.")
    return archive.open(member)
