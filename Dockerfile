# Airflow with mapslake. The same image runs every Airflow component, the API and the command.
FROM apache/airflow:slim-3.4.1-python3.12

COPY --chown=airflow:0 . /tmp/mapslake
RUN pip install --no-cache-dir --constraint /tmp/mapslake/requirements.txt \
        "/tmp/mapslake[celery,s3]" apache-airflow-providers-fab==3.12.1 \
    # Backups need pg_dump, which would otherwise be fetched by each new container.
    && python -c "from mapslake.db.binaries import install_postgres; install_postgres()" \
    && mkdir /opt/airflow/lake /opt/airflow/backups

COPY dags /opt/airflow/dags
COPY plugins /opt/airflow/plugins
COPY deploy/pools.json /opt/airflow/pools.json

ENV MAPSLAKE_DATA=/opt/airflow/lake
