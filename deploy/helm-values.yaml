# Values for Airflow's official Helm chart. docs/deployment.md lists the Secrets and the volume
# claim that must exist first.

# The image built from the Dockerfile. Pass its place with --set defaultAirflowRepository=...
defaultAirflowRepository: mapslake
defaultAirflowTag: "0.1.0"
airflowVersion: "3.4.1"
executor: CeleryExecutor

# The chart's own database and first user have well-known passwords.
postgresql:
  enabled: false
createUserJob:
  enabled: false

data:
  metadataSecretName: mapslake-airflow
fernetKeySecretName: mapslake-airflow
apiSecretKeySecretName: mapslake-airflow
jwtSecretName: mapslake-airflow

extraEnvFrom: |
  - secretRef:
      name: mapslake
env:
  - {name: MAPSLAKE_POOLS, value: "true"}
  - {name: MAPSLAKE_BACKUPS, value: /opt/airflow/backups}

migrateDatabaseJob:
  args: [bash, -c, airflow db migrate && airflow pools import /opt/airflow/pools.json]

workers:
  celery:
    replicas: 2

volumes:
  - name: backups
    persistentVolumeClaim:
      claimName: mapslake-backups
volumeMounts:
  - {name: backups, mountPath: /opt/airflow/backups}

config:
  celery:
    worker_concurrency: 4
