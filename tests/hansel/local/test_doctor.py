import re

import pytest
from typer.testing import CliRunner

from hansel.cli.commands.doctor import app
from hansel.local.ports import free_port


@pytest.fixture
def doctor(tmp_path):
    return lambda *options, **env: CliRunner().invoke(app, options, env={"HANSEL_DATA_DIR": str(tmp_path), **env})


def test_it_says_what_it_found(doctor):
    result = doctor("--fetch")
    assert result.exit_code == 0
    assert re.findall(r"ok +(\w+) +[\d.]+ at /", result.stdout) == ["Python", "Postgres", "NATS", "Chromium"]


def test_it_asks_configured_servers_and_does_without_a_browser(doctor, empty_database_url, nats_url):
    result = doctor(HANSEL_DATABASE_URL=empty_database_url, HANSEL_NATS_URL=nats_url, HANSEL_CHROMIUM="nowhere")
    assert result.exit_code == 0
    assert re.search(r"ok +Postgres .*from HANSEL_DATABASE_URL\nok +NATS .*from HANSEL_NATS_URL", result.stdout)
    assert re.search("optional +Chromium", result.stdout)
    assert "@" not in result.stdout


def test_it_names_servers_that_do_not_answer_but_not_their_passwords(doctor):
    address = f"user:unspoken@127.0.0.1:{free_port()}"
    result = doctor(HANSEL_DATABASE_URL=f"postgresql://{address}/db", HANSEL_NATS_URL=f"nats://{address}")
    assert result.exit_code == 2
    assert re.findall(r"(\w+) cannot be used", result.stdout) == ["HANSEL_DATABASE_URL", "HANSEL_NATS_URL"]
    assert "unspoken" not in result.output
