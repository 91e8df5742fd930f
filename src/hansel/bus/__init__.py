"""NATS JetStream, which tells workers that there is work. It can be rebuilt from Postgres at any time."""
