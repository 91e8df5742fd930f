# Each worker scales on its consumers' lag. At these maximums, the pools fit Postgres's 300 connections.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: { name: normalizer }
spec:
  scaleTargetRef: { name: normalizer }
  minReplicaCount: 1
  maxReplicaCount: 4
  triggers:
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.hansel.svc.cluster.local:8222
        account: $G
        stream: hansel
        consumer: normalize
        lagThreshold: "20"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: { name: extractor }
spec:
  scaleTargetRef: { name: extractor }
  minReplicaCount: 1
  maxReplicaCount: 10
  triggers:
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.hansel.svc.cluster.local:8222
        account: $G
        stream: hansel
        consumer: extract
        lagThreshold: "100"
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.hansel.svc.cluster.local:8222
        account: $G
        stream: hansel
        consumer: recheck
        lagThreshold: "100"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: { name: replayer }
spec:
  scaleTargetRef: { name: replayer }
  minReplicaCount: 1
  maxReplicaCount: 6
  triggers:
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.hansel.svc.cluster.local:8222
        account: $G
        stream: hansel
        consumer: auto_replay
        lagThreshold: "10"
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.hansel.svc.cluster.local:8222
        account: $G
        stream: hansel
        consumer: replay
        lagThreshold: "10"
