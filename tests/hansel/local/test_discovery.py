from contextlib import contextmanager

import pytest

from hansel.errors import MisconfiguredError
from hansel.local.datadir import DataDir, RunningServer
from hansel.local.discovery import discoverable, local_server
from hansel.settings import Settings

URL = "http://127.0.0.1:18400"


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))


@contextmanager
def serving(path):
    folder = DataDir(path)
    with folder.claimed(), discoverable(folder):
        folder.record(RunningServer(url=URL, key="the key", pid=1))
        yield folder


def test_a_server_in_a_custom_folder_is_found_only_while_it_runs(tmp_path):
    with serving(tmp_path / "custom"):
        assert local_server(Settings()) == (URL, "the key")
        assert local_server(Settings(data_dir=tmp_path / "another")) is None
    assert local_server(Settings()) is None


def test_what_a_killed_server_left_is_ignored(tmp_path):
    with serving(tmp_path) as folder:
        pass
    folder.record(RunningServer(url=URL, key="the key", pid=1))
    assert local_server(Settings(data_dir=tmp_path)) is None


@pytest.mark.parametrize(
    ("url", "found"),
    [
        (f"{URL}/", True),
        ("http://localhost:18400", True),
        ("http://127.0.0.1:18401", False),
        ("http://hansel.example:18400", False),
        (f"{URL}@hansel.example", False),
    ],
)
def test_the_key_is_only_for_its_own_server(tmp_path, url, found):
    with serving(tmp_path):
        assert local_server(Settings(url=url)) == ((URL, "the key") if found else None)


def test_a_secret_is_made_once_and_kept_from_other_users(tmp_path):
    folder = DataDir(tmp_path)
    assert folder.secret("one") == folder.secret("one") != folder.secret("two")
    assert (tmp_path / "one").stat().st_mode & 0o077 == 0


def test_a_file_is_no_data_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(MisconfiguredError, match="--data-dir"), DataDir(tmp_path / "file/data").claimed():
        pass
