# python3 deploy/make_secrets.py && docker compose up --detach --build
# docs/deployment.md has the addresses, the logins and the profiles.
name: mapslake

x-health: &health
  interval: 15s
  timeout: 30s
  retries: 5
  start_period: 3m

x-lake-settings: &lake-settings
  MAPSLAKE_DATABASE_URL: postgresql://mapslake:${LAKE_DB_PASSWORD:?run python3 deploy/make_secrets.py}@postgres/mapslake
  MAPSLAKE_STORAGE: s3://mapslake/lake
  AWS_ENDPOINT_URL: http://storage:8333
  AWS_ACCESS_KEY_ID: ${STORAGE_KEY_ID:?}
  AWS_SECRET_ACCESS_KEY: ${STORAGE_SECRET:?}
  MAPSLAKE_BACKUPS: /opt/airflow/backups
  MAPSLAKE_POOLS: "true"
  # Taken from .env, if they are there.
  MAPSLAKE_BACKUPS_KEPT:
  MAPSLAKE_DATASETS:
  MAPSLAKE_CKAN_URL:
  MAPSLAKE_CKAN_TOKEN:
  MAPSLAKE_CKAN_ORGANIZATION:
  MAPSLAKE_OPENMETADATA_URL:
  MAPSLAKE_OPENMETADATA_TOKEN:
  MAPSLAKE_ALERT_EMAIL:
  MAPSLAKE_ALERT_FROM:
  MAPSLAKE_SMTP_URL:
  MAPSLAKE_SLACK_WEBHOOK_URL:

x-airflow-settings: &airflow-settings
  <<: *lake-settings
  AIRFLOW__CORE__EXECUTOR: CeleryExecutor
  AIRFLOW__CORE__AUTH_MANAGER: airflow.providers.fab.auth_manager.fab_auth_manager.FabAuthManager
  AIRFLOW__CORE__LOAD_EXAMPLES: "false"
  AIRFLOW__CORE__EXECUTION_API_SERVER_URL: http://airflow:8080/execution/
  AIRFLOW__CORE__FERNET_KEY: ${AIRFLOW_FERNET_KEY:?}
  AIRFLOW__API__SECRET_KEY: ${AIRFLOW_API_SECRET:?}
  AIRFLOW__API_AUTH__JWT_SECRET: ${AIRFLOW_JWT_SECRET:?}
  AIRFLOW__DATABASE__SQL_ALCHEMY_CONN: postgresql+psycopg://airflow:${AIRFLOW_DB_PASSWORD:?}@postgres/airflow
  AIRFLOW__CELERY__BROKER_URL: redis://:${REDIS_PASSWORD:?}@redis:6379/0
  AIRFLOW__CELERY__WORKER_CONCURRENCY: "4"
  AIRFLOW__SCHEDULER__ENABLE_HEALTH_CHECK: "true"
  # Inside the lake's folder, the upkeep DAG clears the old ones.
  AIRFLOW__LOGGING__BASE_LOG_FOLDER: /opt/airflow/lake/airflow/logs
  AIRFLOW__LOGGING__DAG_PROCESSOR_CHILD_PROCESS_LOG_DIRECTORY: /opt/airflow/lake/airflow/logs/dag_processor

x-image: &image
  image: mapslake:0.1.0
  pull_policy: never

x-airflow: &airflow
  <<: *image
  restart: unless-stopped
  environment: *airflow-settings
  volumes: [lake:/opt/airflow/lake, backups:/opt/airflow/backups]
  depends_on:
    airflow-init: {condition: service_completed_successfully}

x-openmetadata: &openmetadata
  profiles: [openmetadata]
  image: docker.getcollate.io/openmetadata/server:2.0.7
  volumes: [openmetadata-keys:/keys:ro]
  environment:
    DB_DRIVER_CLASS: org.postgresql.Driver
    DB_SCHEME: postgresql
    DB_HOST: postgres
    DB_PORT: "5432"
    DB_USER: openmetadata
    DB_USER_PASSWORD: ${OPENMETADATA_DB_PASSWORD:?}
    OM_DATABASE: openmetadata
    ELASTICSEARCH_HOST: elasticsearch
    # The image's own admin password, signing keys and Fernet key are public.
    AUTHORIZER_ADMIN_PRINCIPALS: '["admin:${OPENMETADATA_ADMIN_PASSWORD:?}"]'
    AUTHENTICATION_ENABLE_SELF_SIGNUP: "false"
    RSA_PRIVATE_KEY_FILE_PATH: /keys/private.der
    RSA_PUBLIC_KEY_FILE_PATH: /keys/public.der
    FERNET_KEY: ${OPENMETADATA_FERNET_KEY:?}
    PIPELINE_SERVICE_CLIENT_ENABLED: "false"  # Our own Airflow runs its crawler.

services:
  postgres:
    image: postgis/postgis:17-3.5
    restart: unless-stopped
    command: [postgres, -c, max_connections=300, -c, shared_buffers=256MB, -c, work_mem=64MB]
    shm_size: 512mb
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
      LAKE_DB_PASSWORD: ${LAKE_DB_PASSWORD:?}
      AIRFLOW_DB_PASSWORD: ${AIRFLOW_DB_PASSWORD:?}
      CKAN_DB_PASSWORD: ${CKAN_DB_PASSWORD:?}
      CKAN_READER_DB_PASSWORD: ${CKAN_READER_DB_PASSWORD:?}
      OPENMETADATA_DB_PASSWORD: ${OPENMETADATA_DB_PASSWORD:?}
    ports: ["127.0.0.1:5432:5432"]
    volumes:
      - postgres:/var/lib/postgresql/data
      - ./deploy/databases.sql:/docker-entrypoint-initdb.d/20_databases.sql:ro
    # Over TCP: while the databases are being created, only the socket answers.
    healthcheck: {<<: *health, test: [CMD, pg_isready, -h, 127.0.0.1, -U, postgres]}

  redis:
    image: redis:7.2-bookworm
    restart: unless-stopped
    command: [redis-server, --requirepass, "${REDIS_PASSWORD:?}"]
    environment: {REDISCLI_AUTH: "${REDIS_PASSWORD:?}"}
    healthcheck: {<<: *health, test: [CMD, redis-cli, -e, ping]}

  storage:
    image: chrislusf/seaweedfs:4.44
    restart: unless-stopped
    # Only the S3 port asks for keys, so the others stay inside the container.
    command: server -s3 -ip=127.0.0.1 -ip.bind=127.0.0.1 -s3.ip.bind=0.0.0.0 -master.telemetry=false
    environment:
      AWS_ACCESS_KEY_ID: ${STORAGE_KEY_ID:?}
      AWS_SECRET_ACCESS_KEY: ${STORAGE_SECRET:?}
    ports: ["127.0.0.1:8333:8333"]
    volumes: [storage:/data]
    healthcheck: {<<: *health, test: [CMD, curl, --fail, "http://127.0.0.1:8333/healthz"]}

  airflow-init:
    <<: *airflow
    build: .
    pull_policy: build
    restart: "no"
    command: pools import /opt/airflow/pools.json
    environment:
      <<: *airflow-settings
      _AIRFLOW_DB_MIGRATE: "true"
      _AIRFLOW_WWW_USER_CREATE: "true"
      _AIRFLOW_WWW_USER_USERNAME: admin
      _AIRFLOW_WWW_USER_PASSWORD: ${AIRFLOW_ADMIN_PASSWORD:?}
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
      storage: {condition: service_healthy}

  airflow:
    <<: *airflow
    command: api-server
    ports: ["127.0.0.1:8080:8080"]
    healthcheck: {<<: *health, test: [CMD, curl, --fail, "http://localhost:8080/api/v2/monitor/health"]}

  scheduler:
    <<: *airflow
    command: scheduler
    healthcheck: {<<: *health, test: [CMD, curl, --fail, "http://localhost:8974/health"]}

  dag-processor:
    <<: *airflow
    command: dag-processor
    healthcheck: {<<: *health, interval: 1m, test: airflow jobs check --job-type DagProcessorJob --local}

  triggerer:
    <<: *airflow
    command: triggerer
    healthcheck: {<<: *health, interval: 1m, test: airflow jobs check --job-type TriggererJob --local}

  worker:
    <<: *airflow
    command: celery worker
    environment:
      <<: *airflow-settings
      DUMB_INIT_SETSID: "0"  # A stop reaches the worker alone, which lets its tasks finish.
    depends_on:
      airflow: {condition: service_healthy}
    healthcheck:
      <<: *health
      interval: 1m
      test: celery --app airflow.providers.celery.executors.celery_executor.app inspect ping -d "celery@$$(hostname)"

  api:
    <<: *image
    restart: unless-stopped
    entrypoint: [mapslake]
    command: serve --host 0.0.0.0 --port 8000
    environment:
      <<: *lake-settings
      MAPSLAKE_DATA: /run  # So its token is /run/secrets/api_token.
    secrets: [api_token]
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      airflow-init: {condition: service_completed_successfully}
    healthcheck: {<<: *health, test: [CMD, curl, --fail, "http://127.0.0.1:8000/health"]}

  elasticsearch:
    profiles: [openmetadata]
    image: docker.elastic.co/elasticsearch/elasticsearch:9.3.0
    restart: unless-stopped
    environment:
      discovery.type: single-node
      xpack.security.enabled: "false"
      ES_JAVA_OPTS: -Xms1g -Xmx1g
    volumes: [elasticsearch:/usr/share/elasticsearch/data]
    healthcheck:
      <<: *health
      test: [CMD, curl, --fail, "http://localhost:9200/_cluster/health?wait_for_status=yellow"]

  openmetadata-keys:
    <<: *image
    profiles: [openmetadata]
    user: "0:0"
    working_dir: /keys
    entrypoint: [bash, -e, -o, pipefail, -c]
    command:
      - |
        test -s public.der && exit
        openssl genrsa 2048 | openssl pkcs8 -topk8 -nocrypt -outform DER > private.der
        openssl pkey -inform DER -in private.der -pubout -outform DER > public.der
    volumes: [openmetadata-keys:/keys]
    depends_on:
      airflow-init: {condition: service_completed_successfully}

  openmetadata-init:
    <<: *openmetadata
    command: ./bootstrap/openmetadata-ops.sh migrate
    depends_on:
      elasticsearch: {condition: service_healthy}
      openmetadata-keys: {condition: service_completed_successfully}

  openmetadata:
    <<: *openmetadata
    restart: unless-stopped
    ports: ["127.0.0.1:8585:8585"]
    depends_on:
      openmetadata-init: {condition: service_completed_successfully}
    healthcheck: {<<: *health, test: [CMD, wget, -q, --spider, "http://localhost:8586/healthcheck"]}

  solr:
    profiles: [ckan]
    image: ckan/ckan-solr:2.11-solr9
    restart: unless-stopped
    volumes: [solr:/var/solr]
    healthcheck: {<<: *health, test: [CMD, wget, -qO, /dev/null, "http://localhost:8983/solr/"]}

  ckan:
    profiles: [ckan]
    build: deploy/ckan
    restart: unless-stopped
    environment:
      CKAN_SITE_URL: ${CKAN_SITE_URL:-http://localhost:5000}
      CKAN__PLUGINS: activity datastore datatables_view dcat scheming_datasets mapslake envvars
      CKAN_SQLALCHEMY_URL: postgresql://ckan:${CKAN_DB_PASSWORD:?}@postgres/ckan
      CKAN_DATASTORE_WRITE_URL: postgresql://ckan:${CKAN_DB_PASSWORD:?}@postgres/ckan_datastore
      CKAN_DATASTORE_READ_URL: postgresql://ckan_reader:${CKAN_READER_DB_PASSWORD:?}@postgres/ckan_datastore
      CKAN_SOLR_URL: http://solr:8983/solr/ckan
      CKAN_REDIS_URL: redis://:${REDIS_PASSWORD:?}@redis:6379/1
      CKAN_SYSADMIN_NAME: admin
      CKAN_SYSADMIN_EMAIL: admin@example.org
      CKAN_SYSADMIN_PASSWORD: ${CKAN_ADMIN_PASSWORD:?}
      # Each new container would make up its own, and void the API tokens.
      CKAN___API_TOKEN__JWT__ENCODE__SECRET: string:${CKAN_JWT_SECRET:?}
      CKAN___API_TOKEN__JWT__DECODE__SECRET: string:${CKAN_JWT_SECRET:?}
      CKAN__SITE_DESCRIPTION:
      CKANEXT__MAPSLAKE__HOLDER_NAME:
      CKANEXT__MAPSLAKE__HOLDER_CODE:
      CKANEXT__MAPSLAKE__CONTACT_EMAIL:
    ports: ["127.0.0.1:5000:5000"]
    volumes: [ckan:/var/lib/ckan]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
      solr: {condition: service_healthy}
    healthcheck: {<<: *health, test: [CMD, wget, -qO, /dev/null, "http://localhost:5000/api/action/status_show"]}

  prometheus:
    profiles: [monitoring]
    image: quay.io/prometheus/prometheus:v3.13.2
    restart: unless-stopped
    configs: [{source: prometheus, target: /etc/prometheus/prometheus.yml}]
    secrets: [api_token]
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - prometheus:/prometheus
      - ./deploy/monitoring/rules.yaml:/etc/prometheus/rules.yaml:ro
    healthcheck: {<<: *health, test: [CMD, promtool, check, healthy]}

  grafana:
    profiles: [monitoring]
    image: grafana/grafana:13.1.3
    restart: unless-stopped
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_ADMIN_PASSWORD:?}
      GF_SECURITY_SECRET_KEY: ${GRAFANA_SECRET:?}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: "false"
      GF_NEWS_NEWS_FEED_ENABLED: "false"
    configs:
      - {source: grafana-source, target: /etc/grafana/provisioning/datasources/mapslake.yaml}
      - {source: grafana-dashboards, target: /etc/grafana/provisioning/dashboards/mapslake.yaml}
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - grafana:/var/lib/grafana
      - ./deploy/monitoring/grafana.json:/etc/grafana/dashboards/mapslake.json:ro
    healthcheck: {<<: *health, test: [CMD, wget, -q, --spider, "http://127.0.0.1:3000/api/health"]}

secrets:
  api_token: {environment: API_TOKEN}

x-required: ${API_TOKEN:?}  # An empty token must stop the start, like any missing secret.

configs:
  prometheus:
    content: |
      global: {scrape_interval: 1m, evaluation_interval: 1m}
      rule_files: [rules.yaml]
      scrape_configs:
        - job_name: mapslake
          static_configs: [{targets: ["api:8000"]}]
          authorization: {credentials_file: /run/secrets/api_token}
  grafana-source:
    content: |
      apiVersion: 1
      datasources:
        - {name: Prometheus, type: prometheus, access: proxy, url: "http://prometheus:9090", isDefault: true}
  grafana-dashboards:
    content: |
      apiVersion: 1
      providers: [{name: mapslake, type: file, options: {path: /etc/grafana/dashboards}}]

volumes:
  backups:
  ckan:
  elasticsearch:
  grafana:
  lake:
  openmetadata-keys:
  postgres:
  prometheus:
  solr:
  storage:
