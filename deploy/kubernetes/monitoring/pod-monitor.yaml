apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: { name: hansel }
spec:
  # Gives the jobs the names that the alerts and the dashboard expect: hansel-api and so on.
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels: { app.kubernetes.io/part-of: hansel }
  podMetricsEndpoints:
    - { port: http, interval: 15s }
