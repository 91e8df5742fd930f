# Laid over each Deployment and the Job.
apiVersion: apps/v1
kind: Deployment
metadata: { name: any }
spec:
  template:
    metadata:
      labels: { app.kubernetes.io/part-of: hansel }
    spec:
      automountServiceAccountToken: false
      # A Service whose name starts with "hansel" would otherwise set HANSEL_* variables.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: hansel
          image: hansel
          envFrom:
            - configMapRef: { name: hansel-settings }
            - secretRef: { name: hansel }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: tmp, emptyDir: { sizeLimit: 4Gi } }
