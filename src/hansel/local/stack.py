"""The whole product as children of this process: Postgres, NATS and the services."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Self

from hansel.chromium import find_chromium, try_chromium
from hansel.errors import MisconfiguredError
from hansel.local.child import Child, copy_name, end_leftovers
from hansel.local.datadir import DataDir, RunningServer
from hansel.local.folders import data_dir
from hansel.local.nats import LocalNats
from hansel.local.ports import LOOPBACK, answers_ok, free_port, why_unusable
from hansel.local.postgres import LocalPostgres, cluster_version
from hansel.local.programs import Notify, ensure_nats, ensure_postgres
from hansel.local.supervisor import Supervisor
from hansel.settings import Settings
from hansel.settings.pipeline import DEFAULT_API_PORT

WORKERS = ("normalizer", "extractor", "replayer")


class Stack:
    """A context manager: everything is ready on entry, kept alive inside, and stopped on exit.

    `settings` gives the data folder, the port (0 for a free one), the key and any servers to use instead of our own.
    The services read this process's environment with `env` laid over it. `copies` says how many of each worker to
    run; the default is one, and no replayer where there is no browser.
    """

    url: str
    key: str
    database_url: str
    nats_url: str

    def __init__(
        self,
        settings: Settings,
        *,
        env: Mapping[str, str] | None = None,
        copies: Mapping[str, int] | None = None,
        nats_nodes: int = 1,
        notify: Notify = lambda _: None,
    ) -> None:
        self.folder = DataDir(data_dir(settings))
        self.ports: dict[str, int] = {}
        """Where each running service answers `/healthz`, `/readyz` and `/metrics`."""
        self.why_no_replay: str | None = None
        self._settings, self._env, self._nats_nodes, self._notify = settings, dict(env or {}), nats_nodes, notify
        self._copies = dict.fromkeys(WORKERS, 1) | dict(copies or {})
        self._supervisor = Supervisor(notify)

    def __enter__(self) -> Self:
        with ExitStack() as cleanup:
            cleanup.enter_context(self.folder.claimed())
            end_leftovers(self.folder.logs)
            self._choose_address()
            servers = [*self._prepare_postgres(cleanup), *self._prepare_nats()]
            self._look_for_browser()
            cleanup.enter_context(self._supervisor).start(servers)
            self._migrate()
            cleanup.callback(self._drain)
            self._notify("Starting the services")
            workers = [self._service(kind, index) for kind, count in self._copies.items() for index in range(count)]
            self._supervisor.start([self._service("api"), *workers])
            self.folder.record(RunningServer(url=self.url, key=self.key, pid=os.getpid()))
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def pids(self) -> dict[str, int]:
        """The running children by name: `postgres`, `nats`, `api`, `extractor`, `extractor-2` and so on."""
        return {child.name: pid for child in self._supervisor.children() if (pid := child.pid)}

    def scale(self, worker: str, copies: int) -> None:
        """Starts or drains copies of a worker, and returns when that is done."""
        running, self._copies[worker] = self._copies[worker], copies
        self._stop_services([copy_name(worker, index) for index in range(copies, running)])
        self._supervisor.start(self._service(worker, index) for index in range(running, copies))

    @contextmanager
    def killed(self, name: str) -> Iterator[None]:
        """Sends a child SIGKILL, and keeps it down until the block ends."""
        with self._supervisor.held(name):
            self._supervisor.child(name).kill()
            yield

    def wait_until_ready(self) -> None:
        """Returns when every child runs and says that it is ready."""
        self._supervisor.wait_until_ready(self._supervisor.children())

    def log(self, name: str) -> Path:
        return self.folder.logs / f"{name}.log"

    def _choose_address(self) -> None:
        settings = self._settings
        port = DEFAULT_API_PORT if settings.port is None else settings.port or free_port()
        if reason := why_unusable(port):
            raise MisconfiguredError(f"port {port} {reason}. Choose another with --port")
        self.ports["api"] = port
        self.url = f"http://{LOOPBACK}:{port}"
        self.key = settings.api_key.get_secret_value() if settings.api_key else self.folder.secret("api-key", "hansel_")

    def _prepare_postgres(self, cleanup: ExitStack) -> list[Child]:
        if configured := self._settings.database_url:
            self.database_url = configured.get_secret_value()
            return []
        folder = self.folder
        program = ensure_postgres(self._settings, self._notify, cluster_version(folder.postgres))
        self._notify(f"Starting Postgres {program}")
        postgres = LocalPostgres(program.path, folder.postgres, folder.logs, folder.secret("postgres-password"))
        self.database_url = cleanup.enter_context(postgres).url
        return [postgres.child()]

    def _prepare_nats(self) -> list[Child]:
        if configured := self._settings.nats_url:
            self.nats_url = configured.get_secret_value()
            return []
        folder = self.folder
        program = ensure_nats(self._settings, self._notify)
        self._notify(f"Starting NATS {program}")
        nats = LocalNats(program.path, folder.nats, folder.logs, folder.secret("nats-password"), self._nats_nodes)
        self.nats_url = nats.url
        self._env.setdefault("HANSEL_NATS_REPLICAS", str(self._nats_nodes))
        return nats.children()

    def _look_for_browser(self) -> None:
        if not self._copies["replayer"]:
            return
        try:
            browser = find_chromium(self._settings)
            self._env.setdefault("HANSEL_CHROMIUM", str(browser))
            try_chromium(browser)
        except MisconfiguredError as error:
            self.why_no_replay = str(error)
            self._copies["replayer"] = 0

    def _migrate(self) -> None:
        from hansel.store.migrate import migrate  # Slow to import, so not before the quick checks.

        migrate(self.database_url)

    def _service(self, kind: str, index: int = 0) -> Child:
        name = copy_name(kind, index)
        port = self.ports.setdefault(name, free_port())
        wiring = {
            "HANSEL_DATABASE_URL": self.database_url,
            "HANSEL_NATS_URL": self.nats_url,
            "HANSEL_API_KEY": self.key,
            "HANSEL_HOST": LOOPBACK,
            "HANSEL_PORT": str(port),
        }
        return Child(
            name,
            # -P: a file in the user's folder must not stand in for one of our modules.
            [sys.executable, "-P", "-m", "hansel", "serve", kind],
            self.log(name),
            is_ready=lambda: answers_ok(port, "/readyz"),
            env=os.environ | self._env | wiring,
            stop_seconds=self._settings.drain_seconds + 5,
        )

    def _drain(self) -> None:
        """Uploads stop first, then the workers finish their jobs while NATS and Postgres still run."""
        try:
            self._stop_services(["api"])
            self._stop_services(list(self.ports))
        except KeyboardInterrupt:
            self._stop_services(list(self.ports), drain=False)
            raise

    def _stop_services(self, names: list[str], *, drain: bool = True) -> None:
        self._supervisor.stop((child for child in self._supervisor.children() if child.name in names), wait=drain)
        for name in names:
            self.ports.pop(name, None)
