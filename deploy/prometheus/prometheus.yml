global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

# Docker's DNS answers with every copy of a service, so scaling needs no change here.
scrape_configs:
  - job_name: hansel-api
    dns_sd_configs: [{ names: [api], type: A, port: 8400 }]
  - job_name: hansel-normalizer
    dns_sd_configs: [{ names: [normalizer], type: A, port: 8400 }]
  - job_name: hansel-extractor
    dns_sd_configs: [{ names: [extractor], type: A, port: 8400 }]
  - job_name: hansel-replayer
    dns_sd_configs: [{ names: [replayer], type: A, port: 8400 }]
