import os
import shutil
import subprocess

import pytest


@pytest.fixture(scope="session")
def deploy(pytestconfig):
    return pytestconfig.rootpath / "deploy"


@pytest.fixture(scope="session")
def tool(deploy):
    """Runs an outside program in deploy/, and returns what it printed."""

    def run(name, *arguments, **env):
        program = shutil.which(name) or pytest.skip(f"{name} is missing; `make tools` fetches it")
        done = subprocess.run([program, *arguments], cwd=deploy, env=os.environ | env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def check_command():
    """Parses the arguments of a `hansel` command without running it."""
    from typer.main import get_command

    from hansel.cli.main import build_app

    commands = get_command(build_app()).commands
    return lambda arguments: commands[arguments[0]].make_context(arguments[0], list(arguments[1:]))


@pytest.fixture(scope="session")
def check_nats_config(tool):
    from hansel.local.programs import ensure_nats
    from hansel.settings import Settings

    return lambda path, env: tool(ensure_nats(Settings(), print).path, "-t", "--config", path, **env)
