# Laid over each Deployment.
apiVersion: apps/v1
kind: Deployment
metadata: { name: any }
spec:
  template:
    spec:
      # Room for HANSEL_DRAIN_SECONDS twice: once for jobs, once for requests.
      terminationGracePeriodSeconds: 60
      containers:
        - name: hansel
          ports:
            - { name: http, containerPort: 8400 }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 60
          # Liveness ignores Postgres and NATS: a restart would not bring them back.
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            timeoutSeconds: 5
