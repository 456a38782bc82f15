# For a Prometheus on the machine of `mapslake serve`.
global:
  scrape_interval: 1m
  evaluation_interval: 1m

rule_files:
  - rules.yaml

scrape_configs:
  - job_name: mapslake
    static_configs:
      - targets: ["127.0.0.1:8000"]
    # Where the API is not on loopback, give Prometheus a copy of the lake's secrets/api_token:
    # authorization:
    #   credentials_file: /etc/prometheus/mapslake_token
