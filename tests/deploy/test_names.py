"""The settings and metrics that deploy/ names exist."""

import re

from hansel.runtime.metrics import Metrics
from hansel.settings import Settings

SAMPLE_SUFFIXES = {"counter": ["_total"], "histogram": ["_bucket", "_count", "_sum"], "gauge": [""]}


def names_in(paths, pattern):
    return {name for path in paths if path.is_file() for name in re.findall(pattern, path.read_text())}


def test_every_setting_exists(deploy):
    manuals = [deploy.parent / "docs/deployment.md", deploy.parent / "docs/install.md"]
    named = names_in([*deploy.rglob("*"), *manuals], r"\bHANSEL_([A-Z0-9_]+)")
    assert "RATE_LIMIT" in named
    assert named - {name.upper() for name in Settings.model_fields} == set()


def test_every_metric_exists(deploy):
    families = Metrics().registry.collect()
    exported = {family.name + suffix for family in families for suffix in SAMPLE_SUFFIXES[family.type]}
    named = names_in(deploy.rglob("*"), r"\bhansel_[a-z_]+")
    assert "hansel_queue_depth" in named
    assert named - exported == set()


def test_every_label_in_a_query_belongs_to_its_metric(deploy):
    metrics = [metric for metric in vars(Metrics()).values() if hasattr(metric, "_labelnames")]
    labels = {metric._name: {*metric._labelnames, "le"} for metric in metrics}
    uses = names_in(
        [deploy / "prometheus/alerts.yml", deploy / "grafana/dashboard.json"],
        r"(?:by \(([\w, ]+)\) \((?:\w+\()?)?(hansel_\w+?)(?:_total|_bucket)?\b(?:\{(\w+))?",
    )
    assert ("stage, outcome", "hansel_jobs", "outcome") in uses
    for grouped_by, metric, matched_on in uses:
        assert set(re.findall(r"\w+", f"{grouped_by} {matched_on}")) <= labels[metric], metric
