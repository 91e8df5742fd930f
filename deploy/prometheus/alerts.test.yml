# promtool test rules deploy/prometheus/alerts.test.yml
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: a service is down only when no copy answers
    interval: 1m
    input_series:
      - { series: 'up{job="hansel-api", instance="a"}', values: 1x10 }
      - { series: 'up{job="hansel-api", instance="b"}', values: 0x10 }
      - { series: 'up{job="hansel-normalizer"}', values: 1x10 }
      - { series: 'up{job="hansel-extractor"}', values: 1x4 stale }
      - { series: 'up{job="hansel-replayer"}', values: 1x4 0x6 }
    alert_rule_test:
      - { alertname: HanselServiceDown, eval_time: 4m, exp_alerts: [] }
      - alertname: HanselServiceDown
        eval_time: 9m
        exp_alerts:
          - exp_labels: { severity: critical, job: hansel-extractor }
            exp_annotations: { summary: No copy of hansel-extractor answers. Read its log. }
          - exp_labels: { severity: critical, job: hansel-replayer }
            exp_annotations: { summary: No copy of hansel-replayer answers. Read its log. }

  - name: a blip in a dependency is not an outage
    interval: 1m
    input_series:
      - { series: 'hansel_dependency_up{dependency="nats"}', values: 1 0 1x8 }
      - { series: 'hansel_dependency_up{dependency="postgres"}', values: 1x4 0x5 }
    alert_rule_test:
      - { alertname: HanselDependencyDown, eval_time: 1m, exp_alerts: [] }
      - alertname: HanselDependencyDown
        eval_time: 9m
        exp_alerts:
          - exp_labels: { severity: critical, dependency: postgres }
            exp_annotations: { summary: A service cannot reach postgres. Work resumes by itself once it is back. }

  - name: only server errors count
    interval: 1m
    input_series:
      - { series: 'hansel_http_requests_total{status="200"}', values: 0+100x40 }
      - { series: 'hansel_http_requests_total{status="429"}', values: 0+100x40 }
      - { series: 'hansel_http_requests_total{status="503"}', values: 0x20 50+50x19 }
    alert_rule_test:
      - { alertname: HanselApiErrors, eval_time: 20m, exp_alerts: [] }
      - alertname: HanselApiErrors
        eval_time: 35m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: More than 5% of requests fail. Read the api's log. }

  - name: a queue falls behind, once however many apis report it
    interval: 1m
    input_series:
      - { series: 'hansel_queue_oldest_seconds{stage="extract", instance="a"}', values: 0+60x40 }
      - { series: 'hansel_queue_oldest_seconds{stage="extract", instance="b"}', values: 0+60x40 }
      - { series: 'hansel_queue_oldest_seconds{stage="webhook", instance="a"}', values: 0+60x40 }
    alert_rule_test:
      - { alertname: HanselQueueBehind, eval_time: 15m, exp_alerts: [] }
      - alertname: HanselQueueBehind
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: warning, stage: extract }
            exp_annotations:
              summary: A job has waited over 15 minutes at extract. Add workers, or see why it is retried.

  - name: a new failure alerts, and an old one does not
    interval: 1m
    input_series:
      - { series: 'hansel_failed_jobs{stage="normalize"}', values: 3x60 }
      - { series: 'hansel_failed_jobs{stage="replay"}', values: 0x9 1x50 }
    alert_rule_test:
      - alertname: HanselJobsFailing
        eval_time: 12m
        exp_alerts:
          - exp_labels: { severity: warning, stage: replay }
            exp_annotations:
              summary: Jobs were given up at replay. The Operations page has the reasons and a retry button.
      - { alertname: HanselJobsFailing, eval_time: 50m, exp_alerts: [] }

  - name: many retries alert, and a few do not
    interval: 1m
    input_series:
      - { series: 'hansel_jobs_total{stage="extract", outcome="done"}', values: 0+10x30 }
      - { series: 'hansel_jobs_total{stage="extract", outcome="retried"}', values: 0+10x30 }
      - { series: 'hansel_jobs_total{stage="replay", outcome="done"}', values: 0+10x30 }
      - { series: 'hansel_jobs_total{stage="replay", outcome="retried"}', values: 0+1x30 }
    alert_rule_test:
      - alertname: HanselJobsRetrying
        eval_time: 25m
        exp_alerts:
          - exp_labels: { severity: warning, stage: extract }
            exp_annotations: { summary: More than 25% of attempts at extract are retried. The worker's log says why. }

  - name: unsupported answers rise above their usual share
    interval: 5m
    input_series:
      - { series: 'hansel_reports_total{verdict="supported"}', values: 0+20x144 }
      - { series: 'hansel_reports_total{verdict="unsupported"}', values: 0+5x120 630+30x23 }
    alert_rule_test:
      - { alertname: HanselUnsupportedAnswersRising, eval_time: 10h, exp_alerts: [] }
      - alertname: HanselUnsupportedAnswersRising
        eval_time: 11h30m
        exp_alerts:
          - exp_labels: { severity: info }
            exp_annotations:
              summary: The last hour's unsupported rate is 15 points above the day's. The Quality page shows which agent.
