import json
import re
from pathlib import Path

import pytest
import yaml

from hansel.settings import Settings

SERVICES = ["api", "normalizer", "extractor", "replayer"]
SECRETS = dict.fromkeys(["POSTGRES_PASSWORD", "NATS_PASSWORD", "GRAFANA_PASSWORD", "HANSEL_API_KEY"], "1k" * 16)


@pytest.fixture(scope="module")
def services(tool):
    return json.loads(tool("docker-compose", "config", "--format", "json", **SECRETS))["services"]


@pytest.mark.parametrize("missing", SECRETS)
def test_no_secret_has_a_default(tool, missing):
    with pytest.raises(AssertionError, match=missing):
        tool("docker-compose", "config", **SECRETS | {missing: ""})


@pytest.mark.parametrize("name", SERVICES)
def test_a_service_can_be_scaled_and_waits_for_the_migration(services, check_command, name):
    service = services[name]
    assert service["command"] == ["serve", name]
    check_command(service["command"])
    assert not {"ports", "container_name"} & service.keys()
    assert service["depends_on"]["migrate"]["condition"] == "service_completed_successfully"
    assert service["image"] == services["migrate"]["image"]


def test_the_migration_is_a_real_command(services, check_command):
    assert check_command(services["migrate"]["command"]).info_name == "migrate"


def test_the_rate_limit_is_on(services, monkeypatch):
    for name, value in services["api"]["environment"].items():
        monkeypatch.setenv(name, value)
    assert Settings().rate_limit > 0


def test_only_loopback_ports_are_published(services):
    assert {port["host_ip"] for service in services.values() for port in service.get("ports", [])} == {"127.0.0.1"}


def test_every_mounted_file_exists(services):
    mounts = [mount for service in services.values() for mount in service["volumes"] if mount["type"] == "bind"]
    assert mounts
    assert [mount["source"] for mount in mounts if not Path(mount["source"]).exists()] == []


def test_nats_takes_its_configuration_with_a_password_that_starts_like_a_number(services, check_nats_config):
    check_nats_config("nats.conf", services["nats"]["environment"])


def test_prometheus_scrapes_each_service_on_the_images_port(deploy):
    port = int(re.search(r"HANSEL_PORT=(\d+)", (deploy / "Dockerfile").read_text())[1])
    jobs = yaml.safe_load((deploy / "prometheus/prometheus.yml").read_text())["scrape_configs"]
    assert {job["job_name"]: job["dns_sd_configs"] for job in jobs} == {
        f"hansel-{name}": [{"names": [name], "type": "A", "port": port}] for name in SERVICES
    }


def test_the_gateway_takes_its_configuration(tool):
    assert '"name":"api","port":"8400"' in tool("caddy", "adapt", "--config", "Caddyfile")
