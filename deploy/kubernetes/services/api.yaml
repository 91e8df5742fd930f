apiVersion: apps/v1
kind: Deployment
metadata: { name: api }
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/name: hansel-api }
  template:
    metadata:
      labels: { app.kubernetes.io/name: hansel-api }
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: hansel-api }
      containers:
        - name: hansel
          args: [serve, api]
          env:
            - name: HANSEL_API_KEY
              valueFrom:
                secretKeyRef: { name: hansel-admin, key: HANSEL_API_KEY }
            # Believe the ingress when it says that a request came over HTTPS.
            - { name: FORWARDED_ALLOW_IPS, value: "*" }
          lifecycle:
            # Requests keep arriving until every node has dropped this pod from the Service.
            preStop:
              exec: { command: [sleep, "5"] }
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { cpu: "2", memory: 1Gi }
---
apiVersion: v1
kind: Service
metadata: { name: api }
spec:
  selector: { app.kubernetes.io/name: hansel-api }
  ports:
    - { name: http, port: 8400, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: api }
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: hansel-api }
