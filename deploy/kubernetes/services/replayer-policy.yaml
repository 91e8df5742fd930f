# The replayer opens strangers' pages. Its own egress guard is the first fence; this is the second.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: replayer }
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: hansel-replayer }
  policyTypes: [Ingress, Egress]
  ingress:
    # Health and metrics only. The live view passes over NATS.
    - ports: [{ port: 8400 }]
  egress:
    - to:
        - namespaceSelector:
            matchLabels: { kubernetes.io/metadata.name: kube-system }
      ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    - to:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: postgres }
      ports: [{ port: 5432 }]
    - to:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: nats }
      ports: [{ port: 4222 }]
    # The public web.
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except:
              - 0.0.0.0/8
              - 10.0.0.0/8
              - 100.64.0.0/10
              - 127.0.0.0/8
              - 169.254.0.0/16
              - 172.16.0.0/12
              - 192.0.0.0/24
              - 192.168.0.0/16
              - 198.18.0.0/15
              - 224.0.0.0/3
        - ipBlock: { cidr: "2000::/3" }
      ports: [{ protocol: TCP }]
