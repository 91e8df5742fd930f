# No `replicas` here: the autoscaler owns that number.
apiVersion: apps/v1
kind: Deployment
metadata: { name: normalizer }
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: hansel-normalizer }
  template:
    metadata:
      labels: { app.kubernetes.io/name: hansel-normalizer }
    spec:
      containers:
        - name: hansel
          args: [serve, normalizer]
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { cpu: "2", memory: 1Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: extractor }
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: hansel-extractor }
  template:
    metadata:
      labels: { app.kubernetes.io/name: hansel-extractor }
    spec:
      containers:
        - name: hansel
          args: [serve, extractor]
          resources:
            requests: { cpu: 500m, memory: 256Mi }
            limits: { cpu: "2", memory: 1Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: replayer }
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: hansel-replayer }
  template:
    metadata:
      labels: { app.kubernetes.io/name: hansel-replayer }
    spec:
      containers:
        - name: hansel
          args: [serve, replayer]
          resources:
            requests: { cpu: 500m, memory: 1Gi }
            limits: { cpu: "2", memory: 3Gi }
