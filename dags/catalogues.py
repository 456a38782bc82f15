"""The Airflow DAGs that serve the catalogues."""

from mapslake.airflow.catalogues import build_crawler_dag, build_sync_dag

sync = build_sync_dag()
crawler = build_crawler_dag()
