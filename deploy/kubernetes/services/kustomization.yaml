apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - api.yaml
  - workers.yaml
  - migration.yaml
  - replayer-policy.yaml

# The name gets a hash of the content, so a changed setting restarts the pods.
configMapGenerator:
  - name: hansel-settings
    literals:
      - HANSEL_NATS_REPLICAS=3
      - HANSEL_RATE_LIMIT=100
      - HANSEL_REPLAY=flagged

patches:
  - { path: every-pod.yaml, target: { kind: Deployment|Job } }
  - { path: every-service.yaml, target: { kind: Deployment } }
