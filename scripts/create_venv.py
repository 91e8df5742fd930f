"""Creates a virtual environment with pip, also on Debian and Ubuntu, whose Python comes without `ensurepip`."""

import importlib.util
import subprocess
import sys
import tempfile
import venv
from pathlib import Path


def create(folder: Path) -> None:
    has_ensurepip = importlib.util.find_spec("ensurepip") is not None
    venv.create(folder, symlinks=True, with_pip=has_ensurepip)
    if not has_ensurepip:
        install_the_systems_pip(folder / "bin/python")


def install_the_systems_pip(python: Path) -> None:
    # Nothing is installed yet, but this module needs only the standard library.
    sys.path.insert(0, str(Path(__file__).parents[1] / "src"))
    from hansel.local.fetching import FetchError, from_apt

    with tempfile.TemporaryDirectory() as scratch:
        try:
            from_apt(["python3-pip-whl"], Path(scratch))
        except FetchError as error:
            sys.exit(
                f"This Python has no pip, and it could not be fetched ({error}). Run: apt-get install python3-venv"
            )
        wheel = next(Path(scratch).rglob("pip-*.whl"))
        subprocess.run([python, wheel / "pip", "install", "--quiet", "--no-index", wheel], check=True)


if __name__ == "__main__":
    create(Path(sys.argv[1]))
