import json
import re

import yaml


def test_prometheus_accepts_its_configuration(tool):
    assert "rules found" in tool("promtool", "check", "config", "prometheus/prometheus.yml")


def test_alerts_fire_when_they_should_and_only_then(tool):
    assert "SUCCESS" in tool("promtool", "test", "rules", "prometheus/alerts.test.yml")


def test_every_alert_has_a_test_and_is_in_the_manual(deploy):
    alerts = set(re.findall(r"alert: (\w+)", (deploy / "prometheus/alerts.yml").read_text()))
    assert alerts == set(re.findall(r"alertname: (\w+)", (deploy / "prometheus/alerts.test.yml").read_text()))
    assert alerts == set(re.findall(r"`(Hansel\w+)`", (deploy.parent / "docs/deployment.md").read_text()))


def test_every_dashboard_query_parses(tool, deploy, tmp_path):
    panels = json.loads((deploy / "grafana/dashboard.json").read_text())["panels"]
    queries = [re.sub(r"\$__\w+", "5m", target["expr"]) for panel in panels for target in panel.get("targets", [])]
    rules = [{"record": f"query_{number}", "expr": query} for number, query in enumerate(queries)]
    path = tmp_path / "rules.yml"
    path.write_text(yaml.safe_dump({"groups": [{"name": "dashboard", "rules": rules}]}))
    assert len(rules) > 10
    assert f"{len(rules)} rules found" in tool("promtool", "check", "rules", path)
