import pytest

from hansel import chromium
from hansel.errors import MisconfiguredError
from hansel.local import fetching, hints, programs
from hansel.settings import Settings


@pytest.fixture
def bare(tmp_path, monkeypatch):
    """Settings on a machine that has no programs, and cannot fetch any."""

    def offline(*_):
        raise fetching.FetchError("no network")

    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path / "playwright"))
    monkeypatch.setattr(programs, "_SYSTEM", tmp_path)
    monkeypatch.setattr(chromium, "_OFF_PATH", ())
    for source in ("from_apt", "from_conda_forge", "from_playwright"):
        monkeypatch.setattr(fetching, source, offline)
    return Settings(cache_dir=tmp_path / "cache", chromium=None, nats_server=None, postgres=None)


@pytest.fixture
def write_postgres(write_program):
    def write(prefix, version, contrib=True):
        write_program(f"{prefix}/bin/initdb")
        if contrib:
            write_program(f"{prefix}/share/extension/pg_trgm.control")
        return write_program(f"{prefix}/bin/postgres", f"postgres (PostgreSQL) {version}")

    return write


def test_the_browser_is_looked_for_in_order(bare, write_program):
    write_program("cache/chromium/.complete")
    for place in ("cache/chromium", "playwright/chromium_headless_shell-1/linux", "bin"):
        expected = write_program(f"{place}/chromium-headless-shell")
        assert chromium.find_chromium(bare) == expected
    chosen = write_program("elsewhere/browser")
    assert chromium.find_chromium(bare.model_copy(update={"chromium": chosen})) == chosen


def test_a_half_fetched_browser_does_not_count(bare, write_program):
    write_program("cache/chromium/chromium-headless-shell")
    with pytest.raises(MisconfiguredError, match="hansel doctor --fetch"):
        chromium.find_chromium(bare)


@pytest.mark.parametrize(
    ("ensure", "setting", "program"),
    [
        (chromium.ensure_chromium, "chromium", "chromium"),
        (programs.ensure_nats, "nats_server", "nats-server"),
        (programs.ensure_postgres, "postgres", "postgres"),
    ],
)
def test_a_program_that_cannot_be_had_names_the_fix(bare, tmp_path, ensure, setting, program):
    with pytest.raises(MisconfiguredError, match="no network") as raised:
        ensure(bare, print)
    assert str(raised.value).endswith(hints.install_command(program))
    with pytest.raises(MisconfiguredError, match=f"HANSEL_{setting.upper()}: .*nowhere"):
        ensure(bare.model_copy(update={setting: tmp_path / "nowhere"}), print)


def test_an_old_nats_is_passed_over_for_a_fetched_one(bare, write_program, monkeypatch):
    write_program("bin/nats-server", "nats-server: v2.2.6")
    monkeypatch.setattr(
        fetching,
        "from_conda_forge",
        lambda _, folder: write_program(folder / "bin/nats-server", "nats-server: v2.11.1"),
    )
    fetched = programs.ensure_nats(bare, print)
    assert fetched.version == (2, 11, 1)
    assert programs.find_nats(bare) == fetched


def test_postgres_must_be_recent_complete_and_match_the_cluster(bare, write_postgres):
    write_postgres("usr/pgsql-12", "12.1")
    write_postgres("usr/pgsql-93", "93.0", contrib=False)
    assert programs.find_postgres(bare) is None
    older, newer = write_postgres("usr/pgsql-15", "15.2"), write_postgres("usr/pgsql-16", "16.4")
    assert programs.find_postgres(bare).path == newer
    assert programs.find_postgres(bare, major=15).path == older
    assert programs.find_postgres(bare, major=14) is None


def test_a_delivery_that_fails_its_check_is_discarded_and_a_good_one_is_fetched_once(tmp_path):
    folder, calls = tmp_path / "tool", []

    def source(name):
        return lambda into: (calls.append(name), (into / name).touch())

    def check():
        if not (folder / "good").exists():
            raise fetching.FetchError("broken")

    for _ in range(2):
        fetching.fetch(folder, {"first": source("bad"), "second": source("good")}, check)
    assert calls == ["bad", "good"]
    assert not (folder / "bad").exists()


def test_an_unusable_cache_folder_names_its_setting(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(MisconfiguredError, match="HANSEL_CACHE_DIR"):
        fetching.fetch(tmp_path / "file/tool", {}, print)


@pytest.mark.parametrize(
    ("program", "system", "command"),
    [
        ("postgres", "fedora", "sudo dnf install -y postgresql-server postgresql-contrib"),
        ("nats-server", "macos", "brew install nats-server"),
        ("chromium", "ubuntu", "-m playwright install --with-deps chromium-headless-shell"),
        ("postgres", "unknown", "conda install -c conda-forge postgresql"),
    ],
)
def test_install_commands_fit_the_system(monkeypatch, program, system, command):
    monkeypatch.setattr(hints, "is_root", lambda: False)
    assert hints.install_command(program, system).endswith(command)
