import ipaddress
import re

import pytest
import yaml

from hansel.bus.topology import Topology
from hansel.contracts.messages import STAGES
from hansel.settings import Settings


@pytest.fixture(scope="module")
def objects(tool):
    by_kind = {}
    for each in yaml.safe_load_all(tool("kubectl", "kustomize", "kubernetes")):
        by_kind.setdefault(each["kind"], {})[each["metadata"]["name"]] = each
    return by_kind


@pytest.fixture
def settings(objects, monkeypatch):
    (values,) = (each["data"] for name, each in objects["ConfigMap"].items() if name.startswith("hansel-settings"))
    for name, value in values.items():
        monkeypatch.setenv(name, value)
    return Settings()


def pods(objects, *kinds):
    return {name: each["spec"]["template"] for kind in kinds for name, each in objects[kind].items()}


def test_every_pod_is_limited_and_unprivileged(objects):
    for name, pod in pods(objects, "Deployment", "Job", "StatefulSet").items():
        (container,) = pod["spec"]["containers"]
        assert container["resources"]["limits"].keys() == {"cpu", "memory"}, name
        assert container["securityContext"]["capabilities"] == {"drop": ["ALL"]}, name
        assert pod["spec"]["securityContext"]["runAsNonRoot"], name


def test_our_pods_run_real_commands_as_the_images_user(objects, check_command, deploy):
    user = int(re.search(r"^USER (\d+)", (deploy / "Dockerfile").read_text(), re.MULTILINE)[1])
    ours = pods(objects, "Deployment", "Job")
    assert ours.keys() == {"api", "normalizer", "extractor", "replayer", "migrate"}
    for pod in ours.values():
        check_command(pod["spec"]["containers"][0]["args"])
        assert pod["spec"]["securityContext"]["runAsUser"] == user != 0


def test_services_have_probes_and_time_to_drain(objects, settings):
    for pod in pods(objects, "Deployment").values():
        (container,) = pod["spec"]["containers"]
        assert container["livenessProbe"]["httpGet"]["path"] == "/healthz"
        assert container["readinessProbe"]["httpGet"]["path"] == "/readyz"
        assert pod["spec"]["terminationGracePeriodSeconds"] > 2 * settings.drain_seconds


def test_the_rate_limit_is_on(settings):
    assert settings.rate_limit > 0


def test_workers_scale_on_consumers_that_exist(objects, settings):
    scalers = [each["spec"] for each in objects["ScaledObject"].values()]
    assert {scaler["scaleTargetRef"]["name"] for scaler in scalers} == objects["Deployment"].keys() - {"api"}
    topology = Topology(settings)
    consumers = {(topology.stream, topology.consumer(stage).durable_name) for stage in STAGES}
    triggers = [trigger["metadata"] for scaler in scalers for trigger in scaler["triggers"]]
    assert {(trigger["stream"], trigger["consumer"]) for trigger in triggers} <= consumers


def test_postgres_has_a_connection_for_every_pool_at_full_scale(objects, settings):
    workers = sum(each["spec"]["maxReplicaCount"] for each in objects["ScaledObject"].values())
    copies = workers + objects["Deployment"]["api"]["spec"]["replicas"]
    flags = " ".join(pods(objects, "StatefulSet")["postgres"]["spec"]["containers"][0]["args"])
    assert copies * settings.database_pool_size < int(re.search(r"max_connections=(\d+)", flags)[1])


def test_the_replayers_policy_opens_public_addresses_only(objects):
    policy = objects["NetworkPolicy"]["replayer"]["spec"]
    labels = pods(objects, "Deployment")["replayer"]["metadata"]["labels"]
    assert policy["podSelector"]["matchLabels"].items() <= labels.items()
    blocks = [peer["ipBlock"] for rule in policy["egress"] for peer in rule["to"] if "ipBlock" in peer]

    def is_open(text):
        def holds(cidr):
            return ipaddress.ip_address(text) in ipaddress.ip_network(cidr)

        return any(holds(block["cidr"]) and not any(map(holds, block.get("except", []))) for block in blocks)

    assert all(map(is_open, ["203.0.113.7", "2001:db8::7"]))
    assert not any(map(is_open, ["10.1.2.3", "172.20.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "fd00::1"]))


def test_nats_takes_its_configuration(objects, settings, check_nats_config):
    assert objects["StatefulSet"]["nats"]["spec"]["replicas"] == settings.nats_replicas
    variables = pods(objects, "StatefulSet")["nats"]["spec"]["containers"][0]["env"]
    env = {each["name"]: each.get("value", "nats-0").replace("$(PASSWORD)", "1k" * 16) for each in variables}
    check_nats_config("kubernetes/servers/nats.conf", env)


def test_the_optional_pod_monitor_selects_every_service(objects, tool):
    monitor = yaml.safe_load(tool("kubectl", "kustomize", "kubernetes/monitoring"))["spec"]
    for name, pod in pods(objects, "Deployment").items():
        assert monitor["selector"]["matchLabels"].items() <= pod["metadata"]["labels"].items()
        assert pod["metadata"]["labels"][monitor["jobLabel"]] == f"hansel-{name}"
