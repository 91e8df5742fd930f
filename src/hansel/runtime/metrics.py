"""Every Prometheus metric. The dashboards and alerts in deploy/ are tested against these names."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def counter(name: str, description: str, *labels: str) -> Counter:
            return Counter(name, description, labels, namespace="hansel", registry=registry)

        def gauge(name: str, description: str, *labels: str) -> Gauge:
            return Gauge(name, description, labels, namespace="hansel", registry=registry)

        def seconds(name: str, description: str, *labels: str) -> Histogram:
            return Histogram(name, description, labels, namespace="hansel", registry=registry, buckets=_SECONDS)

        self.jobs = counter("jobs", "Attempts at jobs: done, retried, failed or skipped.", "stage", "outcome")
        self.job_seconds = seconds("job_seconds", "The time that one attempt took.", "stage")
        self.swept = counter("swept_jobs", "Jobs whose message was published again.")
        self.reports = counter("reports", "Reports written.", "verdict")
        self.model_tokens = counter("model_tokens", "Tokens spent: input or output.", "direction")
        self.snapshots = counter("snapshots", "Pages replayed.", "status")
        self.http_requests = counter("http_requests", "Requests answered.", "method", "route", "status")
        self.http_seconds = seconds("http_request_seconds", "The time that a request took.", "route")
        self.dependency_up = gauge("dependency_up", "Whether postgres or nats answers.", "dependency")
        # Every api process reports the same fleet-wide figures, so aggregate these three with max.
        self.queue_depth = gauge("queue_depth", "Unfinished jobs.", "stage")
        self.queue_oldest_seconds = gauge("queue_oldest_seconds", "The age of the oldest unfinished job.", "stage")
        self.failed_jobs = gauge("failed_jobs", "Jobs given up and not yet retried.", "stage")
