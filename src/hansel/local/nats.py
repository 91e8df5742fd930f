"""A private NATS server, or a cluster of them, with JetStream and a password."""

import json
import signal
from pathlib import Path

from hansel.local.child import Child, copy_name
from hansel.local.folders import write_private
from hansel.local.ports import LOOPBACK, answers_ok, free_port


class LocalNats:
    """Each node keeps its messages in `folder/NAME`, where the names are `nats`, `nats-2` and so on."""

    def __init__(self, program: Path, folder: Path, logs: Path, password: str, nodes: int = 1) -> None:
        self._program, self._folder, self._logs, self._password = program, folder, logs, password
        self._ports = {copy_name("nats", index): free_port() for index in range(nodes)}
        self._route_ports = {name: free_port() for name in self._ports}

    @property
    def url(self) -> str:
        return ",".join(map(self._address, self._ports.values()))

    def children(self) -> list[Child]:
        return [self._node(name) for name in self._ports]

    def _address(self, port: int) -> str:
        return f"nats://hansel:{self._password}@{LOOPBACK}:{port}"

    def _node(self, name: str) -> Child:
        login = {"user": "hansel", "password": self._password}
        monitor_port = free_port()
        config: dict[str, object] = {
            "server_name": name,
            "listen": f"{LOOPBACK}:{self._ports[name]}",
            "http": f"{LOOPBACK}:{monitor_port}",
            "authorization": login,
            "jetstream": {"store_dir": str(self._folder / name)},
        }
        if len(self._ports) > 1:
            config["cluster"] = {
                "name": "hansel",
                "listen": f"{LOOPBACK}:{self._route_ports[name]}",
                "authorization": login,
                "routes": [self._address(port) for other, port in self._route_ports.items() if other != name],
            }
        # In a file, because anyone on the machine can read a command line.
        path = self._folder / f"{name}.conf"
        return Child(
            name,
            [self._program, "--config", path],
            self._logs / f"{name}.log",
            # The full check can fail for ever on a restarted node whose consumers are idle.
            is_ready=lambda: answers_ok(monitor_port, "/healthz?js-server-only=true"),
            before_start=lambda: write_private(path, json.dumps(config, indent=2, ensure_ascii=False)),
            stop_signal=signal.SIGINT,
        )
