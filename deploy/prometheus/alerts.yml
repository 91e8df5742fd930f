groups:
  - name: hansel
    rules:
      - alert: HanselServiceDown
        # `absent` too, because a stopped container drops out of discovery and so never reads 0.
        expr: >-
          max by (job) (up{job=~"hansel-.+"}) == 0
          or absent(up{job="hansel-api"}) or absent(up{job="hansel-normalizer"})
          or absent(up{job="hansel-extractor"}) or absent(up{job="hansel-replayer"})
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "No copy of {{ $labels.job }} answers. Read its log."

      - alert: HanselDependencyDown
        expr: min by (dependency) (hansel_dependency_up) == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "A service cannot reach {{ $labels.dependency }}. Work resumes by itself once it is back."

      - alert: HanselApiErrors
        expr: >-
          sum(rate(hansel_http_requests_total{status=~"5.."}[5m])) / sum(rate(hansel_http_requests_total[5m])) > 0.05
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "More than 5% of requests fail. Read the api's log."

      - alert: HanselQueueBehind
        # A webhook waits on its receiver, not on us.
        expr: max by (stage) (hansel_queue_oldest_seconds{stage!="webhook"}) > 900
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "A job has waited over 15 minutes at {{ $labels.stage }}. Add workers, or see why it is retried."

      - alert: HanselJobsFailing
        expr: max by (stage) (hansel_failed_jobs) > max by (stage) (min_over_time(hansel_failed_jobs[30m]))
        labels: { severity: warning }
        annotations:
          summary: "Jobs were given up at {{ $labels.stage }}. The Operations page has the reasons and a retry button."

      - alert: HanselJobsRetrying
        expr: >-
          sum by (stage) (rate(hansel_jobs_total{outcome="retried"}[10m]))
          / sum by (stage) (rate(hansel_jobs_total[10m])) > 0.25
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "More than 25% of attempts at {{ $labels.stage }} are retried. The worker's log says why."

      - alert: HanselUnsupportedAnswersRising
        expr: >-
          sum(increase(hansel_reports_total{verdict="unsupported"}[1h])) / sum(increase(hansel_reports_total[1h]))
          > 0.15 + sum(increase(hansel_reports_total{verdict="unsupported"}[1d])) / sum(increase(hansel_reports_total[1d]))
          and sum(increase(hansel_reports_total[1h])) >= 50
        for: 15m
        labels: { severity: info }
        annotations:
          summary: "The last hour's unsupported rate is 15 points above the day's. The Quality page shows which agent."
