import pytest


@pytest.fixture
def write_program(tmp_path):
    """Writes a shell script that prints `says`."""

    def write(place, says=""):
        path = tmp_path / place
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/sh\necho '{says}'\n")
        path.chmod(0o755)
        return path

    return write
