apiVersion: 1
providers:
  - name: HANSEL
    type: file
    options: { path: /etc/grafana/dashboards }
