# One image for every service and command. Build it from the repository's root:
#   docker build --file deploy/Dockerfile --tag hansel:1.0.0 .
FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/hansel \
    && /opt/hansel/bin/pip install --no-cache-dir --constraint requirements.txt .

FROM python:3.11-slim-bookworm
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        chromium-headless-shell fonts-liberation fonts-noto-cjk fonts-noto-color-emoji libatomic1 tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /tmp --no-create-home hansel
COPY --from=build /opt/hansel /opt/hansel
# Only /tmp is ever written to, so the root file system can be read-only.
ENV PATH=/opt/hansel/bin:$PATH HOME=/tmp HANSEL_HOST=0.0.0.0 HANSEL_PORT=8400
USER 10001:10001
WORKDIR /tmp
EXPOSE 8400
# tini passes on SIGTERM, and reaps what a crashed browser leaves.
ENTRYPOINT ["tini", "--", "hansel"]
CMD ["serve", "api"]
