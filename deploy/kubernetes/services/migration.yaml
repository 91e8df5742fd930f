# A service that starts before this has finished exits with a message, and Kubernetes starts it again.
apiVersion: batch/v1
kind: Job
metadata: { name: migrate }
spec:
  backoffLimit: 10
  # A Job cannot be changed, so it must be gone before the next release is applied.
  ttlSecondsAfterFinished: 300
  template:
    metadata:
      labels: { app.kubernetes.io/name: hansel-migrate }
    spec:
      restartPolicy: Never
      containers:
        - name: hansel
          args: [migrate]
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { cpu: "1", memory: 512Mi }
