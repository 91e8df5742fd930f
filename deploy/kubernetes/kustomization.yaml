# docs/deployment.md says how to create the secrets that this refers to.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: hansel

resources:
  - services
  - servers # Leave out to use a Postgres and a NATS of your own.
  - autoscaling # Needs KEDA.
  # - monitoring # Needs the Prometheus Operator.

images:
  - name: hansel
    newName: registry.example/hansel
    newTag: 1.0.0
