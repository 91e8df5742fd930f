import hashlib
import io
import json
import random
import stat
import warnings
from contextlib import suppress
from datetime import UTC, datetime
from uuid import uuid4
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile, ZipInfo

import pytest

from hansel.bundles import verifying
from hansel.bundles.packing import pack_bundle
from hansel.bundles.verifying import verify_bundle
from hansel.contracts.resources import Run
from hansel.contracts.snapshot import Snapshot
from hansel.errors import BadInputError
from tests.fixtures.fleet import made_report, made_run

FROZEN = "snapshots/page-1.html"


@pytest.fixture(scope="module")
def bundle():
    trajectory = made_run("a", urls=["https://museum.example/", "https://museum.example/prices"], text="🎟 Day $18")
    report, html, now = made_report(trajectory), b"<p>Day $18</p>", datetime.now(UTC)
    report.snapshots = [Snapshot(page=1, status="restored", html_sha256=hashlib.sha256(html).hexdigest())]
    run = dict.fromkeys(Run.model_fields) | dict.fromkeys(["drifted", "sampled", "hold"], False)
    run |= {"id": uuid4(), "status": "audited", "verdict": "supported", "risk": 0.1, "review_state": "unreviewed"}
    run |= {"labels": {}, "sites": [], "findings": [], "steps": 2, "pages": 2, "started_at": now, "created_at": now}
    return pack_bundle(Run(**run), report, trajectory, [], {FROZEN: html})


@pytest.fixture
def files(bundle):
    with ZipFile(io.BytesIO(bundle)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def verify(tmp_path):
    def zip_and_verify(files, *more, rehash=False, fingerprint=None):
        if rehash:
            hashes = {name: hashlib.sha256(data).hexdigest() for name, data in files.items() if name != "manifest.json"}
            files["manifest.json"] = json.dumps(json.loads(files["manifest.json"]) | {"files": hashes}).encode()
        with ZipFile(tmp_path / "b.zip", "w", ZIP_DEFLATED) as archive, warnings.catch_warnings(action="ignore"):
            for name, content in [*files.items(), *more]:
                archive.writestr(name, content)
        return verify_bundle(tmp_path / "b.zip", fingerprint)

    return zip_and_verify


def test_an_untouched_bundle_passes_even_if_it_is_zipped_anew(files, verify):
    result = verify(files, ("snapshots/", b""), fingerprint=hashlib.sha256(files["manifest.json"]).hexdigest())

    assert (result.faults, result.files, result.snippets) == ([], 5, 1)


def test_a_changed_a_missing_and_an_added_file_are_each_named(files, verify):
    files["reviews.jsonl"] = b"{}"
    del files[FROZEN]

    assert verify(files, ("notes.txt", b"")).faults == [
        "'notes.txt' is not in the manifest",
        "'reviews.jsonl' has been changed: its SHA-256 is not the one in the manifest",
        f"'{FROZEN}' is missing, though the manifest lists it",
        f"'{FROZEN}' is missing, though the report lists it",
    ]


@pytest.mark.parametrize(
    ("name", "old", "new", "fault"),
    [
        ("report.json", "Day $18", "Day $19", "snippet 's1' is not what stands at text[0:9] of step 1"),
        ("trajectory.json", "Day $18", "Day $19", "snippet 's1' is not what stands"),
        ("report.json", '"start": 0', '"start": -9', "snippet 's1' is not what stands"),
        ("report.json", '"step": 1', '"step": 0', "quotes step 0, which is not on page 1"),
        ("report.json", '"page": 1', '"page": 7', "not on page 7"),
        ("report.json", '"id": "s1"', '"id": "s2"', "'s1' is cited"),
        ("report.json", "/prices", "/offers", "pages are not those"),
        ("report.json", '"answer": "$18"', '"answer": "$9"', "answer is not the trajectory's"),
        ("run.json", '"supported"', '"unsupported"', "verdict or risk"),
        ("report.json", "hansel.report/1", "hansel.report/9", "not in a format that this release reads: format"),
        (FROZEN, "$18", "$19", "not the one in the report"),
    ],
)
def test_a_change_is_found_though_the_hashes_were_made_anew(files, verify, name, old, new, fault):
    files[name] = files[name].replace(old.encode(), new.encode())

    assert fault in "\n".join(verify(files, rehash=True).faults)


def test_only_the_fingerprint_exposes_a_consistent_forgery(files, verify):
    fingerprint = verify(files).fingerprint
    forged = {name: content.replace(b"Find a price", b"Find the price") for name, content in files.items()}

    assert verify(forged, rehash=True).faults == []
    assert "not the one that was given" in verify(forged, fingerprint=fingerprint).faults[0]


def entry(name, **attributes):
    info = ZipInfo(name)
    for attribute, value in attributes.items():
        setattr(info, attribute, value)
    return info


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        *((name, "outside the bundle's folder") for name in ("../up", "/absolute", "a\\..\\b", "C:up")),
        ("report.json", "is in the zip 2 times"),
        ("Report.JSON", "is in the zip 2 times"),
        (entry("link", external_attr=stat.S_IFLNK << 16), "is a link"),
        (entry("packed", compress_type=ZIP_BZIP2), "compressed in a way"),
    ],
)
def test_a_hostile_entry_is_named(files, verify, name, fault):
    (found,) = verify(files, (name, b"x")).faults

    assert fault in found


@pytest.mark.parametrize(("limit", "value"), [("LARGEST_FILE", 2**20), ("LARGEST_BUNDLE", 2**20), ("MOST_FILES", 6)])
def test_a_bomb_is_refused_before_anything_is_unpacked(files, verify, monkeypatch, limit, value):
    monkeypatch.setattr(verifying, limit, value)

    result = verify(files, ("zeros", bytes(2**21)))

    assert "unpacks to more than" in result.faults[0]
    assert result.files == 0


def test_what_is_no_bundle_is_bad_input(bundle, verify, tmp_path):
    (tmp_path / "cut.zip").write_bytes(bundle[:-30])

    for path, cause in {"cut.zip": "cut off", "absent.zip": "cannot be read", ".": "cannot be read"}.items():
        with pytest.raises(BadInputError, match=cause):
            verify_bundle(tmp_path / path)
    with pytest.raises(BadInputError, match="has no manifest"):
        verify({"photo.jpg": b""})


def test_a_damaged_zip_never_crashes_the_check_or_passes_as_another(bundle, files, tmp_path):
    chance, path = random.Random(0), tmp_path / "damaged.zip"
    for _ in range(400):
        damaged = bytearray(bundle)
        damaged[chance.randrange(len(damaged))] = chance.randrange(256)
        path.write_bytes(damaged)
        with suppress(BadInputError):
            if not verify_bundle(path).faults:
                with ZipFile(path) as archive:
                    assert {name: archive.read(name) for name in archive.namelist()} == files
