# The whole product on one Docker host. docs/deployment.md says how to write the secrets into deploy/.env.
name: hansel

x-hansel: &hansel
  image: hansel:1.0.0
  pull_policy: never
  read_only: true
  volumes: [/tmp] # On disk and not in memory, since uploads pass through it.
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: &logging
    driver: local

x-settings: &settings
  HANSEL_DATABASE_URL: postgresql://hansel:${POSTGRES_PASSWORD:?see docs/deployment.md}@postgres:5432/hansel
  HANSEL_NATS_URL: nats://hansel:${NATS_PASSWORD:?see docs/deployment.md}@nats:4222

# No service has a fixed name or a published port, so each can be scaled.
x-service: &service
  <<: *hansel
  restart: unless-stopped
  stop_grace_period: 60s
  mem_limit: 1g
  environment: *settings
  env_file:
    - { path: hansel.env, required: false }
  depends_on:
    migrate: { condition: service_completed_successfully }
    nats: { condition: service_healthy }
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8400/readyz')"]
    interval: 10s
    timeout: 5s
    start_period: 60s

services:
  migrate:
    <<: *hansel
    build: { context: .., dockerfile: deploy/Dockerfile }
    pull_policy: build
    command: [migrate]
    environment: *settings
    depends_on:
      postgres: { condition: service_healthy }

  api:
    <<: *service
    command: [serve, api]
    environment:
      <<: *settings
      HANSEL_API_KEY: ${HANSEL_API_KEY:?see docs/deployment.md}
      HANSEL_RATE_LIMIT: ${HANSEL_RATE_LIMIT:-100}
      FORWARDED_ALLOW_IPS: "*" # Believe the gateway when it says that a request came over HTTPS.

  normalizer:
    <<: *service
    command: [serve, normalizer]

  extractor:
    <<: *service
    command: [serve, extractor]

  replayer:
    <<: *service
    command: [serve, replayer]
    mem_limit: 3g

  gateway:
    image: caddy:2.11-alpine
    restart: unless-stopped
    logging: *logging
    ports: ["${GATEWAY_ADDRESS:-127.0.0.1:8400}:8400"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro"]
    depends_on:
      api: { condition: service_healthy }

  postgres:
    image: postgres:17
    restart: unless-stopped
    logging: *logging
    stop_grace_period: 60s
    shm_size: 512m
    command:
      [postgres, --max_connections=300, --shared_buffers=512MB, --work_mem=16MB, --random_page_cost=1.1,
       --effective_io_concurrency=64, --jit=off]
    environment:
      POSTGRES_USER: hansel
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?see docs/deployment.md}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, because the image's first-run server answers on its socket and then restarts.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=hansel]
      interval: 5s
      start_period: 60s

  nats:
    image: nats:2.11-alpine
    restart: unless-stopped
    logging: *logging
    command: [--config, /etc/nats/hansel.conf]
    environment:
      # NATS parses a variable's value, and without the quotes it takes some passwords for numbers.
      QUOTED_PASSWORD: '"${NATS_PASSWORD:?see docs/deployment.md}"'
    volumes: ["./nats.conf:/etc/nats/hansel.conf:ro", "nats:/data"]
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:8222/healthz"]
      interval: 5s
      start_period: 60s

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    logging: *logging
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["./prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]

  grafana:
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    logging: *logging
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?see docs/deployment.md}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/hansel.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    volumes:
      - ./grafana/datasource.yaml:/etc/grafana/provisioning/datasources/hansel.yaml:ro
      - ./grafana/provider.yaml:/etc/grafana/provisioning/dashboards/hansel.yaml:ro
      - ./grafana/dashboard.json:/etc/grafana/dashboards/hansel.json:ro
      - grafana:/var/lib/grafana

volumes:
  grafana:
  nats:
  postgres:
  prometheus:
