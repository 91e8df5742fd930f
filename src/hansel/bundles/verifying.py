"""Checks a bundle that anyone may have handled. Nothing in it is ever written to disk."""

import hashlib
import stat
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from pydantic import BaseModel, ValidationError

from hansel.bundles import layout
from hansel.bundles.consistency import disagreements
from hansel.contracts.exports import Manifest
from hansel.contracts.report import Report
from hansel.contracts.resources import Run
from hansel.contracts.trajectory import Trajectory
from hansel.errors import BadInputError

RecordT = TypeVar("RecordT", bound=BaseModel)

MOST_FILES = 25_000
LARGEST_FILE = 256 * 2**20
LARGEST_BUNDLE = 2 * 2**30

_PIECE = 2**20
_ENCRYPTED = 0x1
_DAMAGE = (BadZipFile, EOFError, NotImplementedError, OSError, OverflowError, ValueError, zlib.error)


@dataclass
class Verification:
    faults: list[str] = field(default_factory=list)
    fingerprint: str | None = None
    files: int = 0
    snippets: int = 0


class _FaultError(Exception):
    """A fault after which nothing more can be checked."""


def verify_bundle(path: Path, fingerprint: str | None = None) -> Verification:
    """Raises BadInputError if the file is no bundle at all."""
    result = Verification()
    with _open(path) as archive:
        result.faults += _hazards(archive.infolist())
        if result.faults:
            return result
        if layout.MANIFEST not in archive.namelist():
            raise BadInputError(f"{path}: this zip has no {layout.MANIFEST}. Make a bundle with `hansel bundle`.")
        try:
            _check(archive, result)
        except _FaultError as fault:
            result.faults.append(str(fault))
    if fingerprint and fingerprint.lower() != result.fingerprint:
        result.faults.append(f"its fingerprint is {result.fingerprint}, and not the one that was given")
    return result


def fingerprint_of(bundle: IO[bytes]) -> str:
    with ZipFile(bundle) as archive:
        return _sha256(archive, layout.MANIFEST)


def _open(path: Path) -> ZipFile:
    try:
        return ZipFile(path)
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise BadInputError(f"{path}: cannot be read: {error.strerror}. Check the path.") from None
    except _DAMAGE:
        raise BadInputError(f"{path}: is not a zip, or is cut off. Make a bundle with `hansel bundle`.") from None


def _hazards(entries: list[ZipInfo]) -> Iterator[str]:
    """What could harm whoever unpacks the zip, or show them other files than those that were checked."""
    if len(entries) > MOST_FILES or sum(entry.file_size for entry in entries) > LARGEST_BUNDLE:
        yield f"it unpacks to more than {MOST_FILES:,} files or {LARGEST_BUNDLE // 2**30} GB"
        return
    names = Counter(entry.filename.casefold() for entry in entries)
    yield from (f"{name!r} is in the zip {count} times" for name, count in names.items() if count > 1)
    for entry in entries:
        name = entry.orig_filename
        if name.startswith("/") or ".." in name.split("/") or set(name) & set("\\:\x00"):
            yield f"{name!r} would be unpacked outside the bundle's folder"
        elif stat.S_ISLNK(entry.external_attr >> 16):
            yield f"{name!r} is a link, not a file"
        elif entry.flag_bits & _ENCRYPTED or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            yield f"{name!r} is encrypted, or compressed in a way that bundles never are"
        elif entry.file_size > LARGEST_FILE:
            yield f"{name!r} unpacks to more than {LARGEST_FILE // 2**20} MB"


def _check(archive: ZipFile, result: Verification) -> None:
    hashes = {entry.filename: _sha256(archive, entry.filename) for entry in archive.infolist() if not entry.is_dir()}
    result.fingerprint, result.files = hashes.pop(layout.MANIFEST), len(hashes)
    manifest = _read(archive, layout.MANIFEST, Manifest)
    result.faults += (f"{name!r} is not in the manifest" for name in hashes if name not in manifest.files)
    result.faults += _mismatches(manifest.files, hashes, "the manifest")
    run, report = _read(archive, layout.RUN, Run), _read(archive, layout.REPORT, Report)
    if run.id != manifest.run_id:
        result.faults.append(f"{layout.RUN} is of another run than the manifest")
    result.faults += _mismatches(layout.snapshot_files(report), hashes, "the report")
    result.faults += disagreements(run, report, _read(archive, layout.TRAJECTORY, Trajectory))
    result.snippets = sum(len(evidence.snippets) for evidence in report.evidence)


def _mismatches(expected: dict[str, str], found: dict[str, str], authority: str) -> Iterator[str]:
    for name, sha256 in expected.items():
        if name not in found:
            yield f"{name!r} is missing, though {authority} lists it"
        elif found[name] != sha256:
            yield f"{name!r} has been changed: its SHA-256 is not the one in {authority}"


def _pieces(archive: ZipFile, name: str) -> Iterator[bytes]:
    """Reading by the piece stops at the declared size, however much the compressed bytes would give."""
    try:
        with archive.open(name) as file:
            while piece := file.read(_PIECE):
                yield piece
    except KeyError:
        raise _FaultError(f"{name!r} is missing, so the snippets cannot be checked") from None
    except _DAMAGE as error:
        raise _FaultError(f"{name!r} is damaged: {error}") from None


def _sha256(archive: ZipFile, name: str) -> str:
    digest = hashlib.sha256()
    for piece in _pieces(archive, name):
        digest.update(piece)
    return digest.hexdigest()


def _read(archive: ZipFile, name: str, record: type[RecordT]) -> RecordT:
    try:
        return record.model_validate_json(b"".join(_pieces(archive, name)))
    except ValidationError as error:
        first = error.errors()[0]
        where = "".join(f"{part}: " for part in first["loc"])
        raise _FaultError(f"{name!r} is not in a format that this release reads: {where}{first['msg']}") from None
