"""What the demo keeps in the data folder, so that a second start serves the same sites and submits the same runs."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from hansel.contracts.trajectory import Trajectory
from hansel.demo.sites.server import Sites, serve_sites
from hansel.errors import MisconfiguredError
from hansel.local.folders import write_private
from hansel.local.ports import free_port


class DemoFolder:
    def __init__(self, data_dir: Path) -> None:
        self._path = data_dir / "demo"
        self._port_file = self._path / "port"

    @contextmanager
    def serving_sites(self) -> Iterator[Sites]:
        """Serves the sample sites on the port that the stored runs link to, if there are any."""
        with ExitStack() as stack:
            try:
                port = int(self._port_file.read_text())
            except (OSError, ValueError):
                port = free_port()
            try:
                sites = stack.enter_context(serve_sites(port))
            except OSError as error:
                raise MisconfiguredError(
                    f"the sample sites cannot have port {port} ({error.strerror}), which the stored runs link to. "
                    "Is `hansel demo` running already? Free the port, or choose another --data-dir"
                ) from error
            yield sites

    def load(self, name: str) -> bytes | None:
        path = self._path / f"{name}.jsonl"
        return path.read_bytes() if path.exists() else None

    def save(self, name: str, runs: Sequence[Trajectory], sites: Sites) -> bytes:
        log = "".join(f"{run.model_dump_json(exclude_none=True)}\n" for run in runs)
        self._path.mkdir(exist_ok=True)
        write_private(self._port_file, str(sites.port))
        write_private(self._path / f"{name}.jsonl", log)
        return log.encode()
