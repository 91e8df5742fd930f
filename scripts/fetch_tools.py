"""Fetches the outside programs that some tests need, and links them into `FOLDER/bin`."""

import shutil
import sys
from functools import partial
from pathlib import Path

from hansel.local.fetching import FetchError, Source, fetch, from_apt, from_conda_forge
from hansel.local.folders import cache_dir
from hansel.settings import load_settings

TOOLS: dict[str, dict[str, Source]] = {
    "caddy": {"conda-forge": partial(from_conda_forge, "caddy")},
    "docker-compose": {"conda-forge": partial(from_conda_forge, "docker-compose")},
    "kubectl": {"conda-forge": partial(from_conda_forge, "kubernetes-client")},
    "promtool": {
        "apt's promtool": partial(from_apt, ["promtool"]),
        "apt's prometheus, before the two were split": partial(from_apt, ["prometheus"]),
    },
    "weed": {"conda-forge": partial(from_conda_forge, "seaweedfs")},
}


def program_in(folder: Path, name: str) -> Path:
    if found := shutil.which(name, path=f"{folder}/bin:{folder}/usr/bin"):
        return Path(found)
    raise FetchError(f"it has no {name}")


def link_tools(links: Path) -> list[str]:
    """Returns a line for each tool that could not be had."""
    links.mkdir(parents=True, exist_ok=True)
    failures = []
    for name, sources in TOOLS.items():
        folder = cache_dir(load_settings()) / name
        try:
            fetch(folder, sources, partial(program_in, folder, name))
        except FetchError as error:
            failures.append(f"{name} could not be fetched ({error})")
        else:
            (links / name).unlink(missing_ok=True)
            (links / name).symlink_to(program_in(folder, name))
            print(f"{name} is in {folder}")
    return failures


if __name__ == "__main__":
    sys.exit("\n".join(link_tools(Path(sys.argv[1]) / "bin")) or None)
